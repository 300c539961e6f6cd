#include <rocrand/rocrand.h>
