#include "rocrand_kernel.h"
