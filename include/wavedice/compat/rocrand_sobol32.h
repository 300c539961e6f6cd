#include <rocrand/rocrand_kernel.h>
