#include <curand_kernel.h>

#if !defined(WAVEDICE_COMPAT) || WAVEDICE_VERSION < 300
#error "this is not wavedice's header"
#endif
