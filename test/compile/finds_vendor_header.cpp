#include <curand_kernel.h>

#if !defined(WAVEDICE_COMPAT) || !defined(CURAND_H_)
#error "the drop-in did not pass <curand.h> on to the vendor"
#endif
