#include <curand_kernel.h>

#ifndef WAVEDICE_COMPAT
#error "the vendor's header came first"
#endif
