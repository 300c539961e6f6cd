// Every header, in every spelling, in a host program that has nothing else but macros of its own.
#include <cstdio>

#include "../compile/user_macros.hpp"

#include <curand.h>
#include <curand_kernel.h>
#include <curand_mtgp32_host.h>
#include <curand_normal.h>
#include <curand_philox4x32_x.h>
#include <hiprand.h>
#include <hiprand/hiprand_kernel.h>
#include <hiprand_kernel.h>
#include <rocrand.h>
#include <rocrand/rocrand_threefry4x64_20.h>
#include <rocrand/rocrand_xorwow.h>
#include <rocrand_kernel.h>
#include <rocrand_uniform.h>

#include "../../include/wavedice/compat/upgrade.hpp"
#include "../../include/wavedice/wavedice.hpp"
#include "../compile/user_macros_stand.hpp"

#if defined(CURAND_H_) || defined(ROCRAND_H_) || defined(HIPRAND_H_) || defined(WAVEDICE_RUNTIME)
#error "a vendor's header was included"
#endif

#if defined(ROCRAND_DETAIL_BM_NOT_IN_STATE)
static_assert(sizeof(rocrand_state_xorwow) == 24 && sizeof(rocrand_state_philox4x32_10) == 48);
#endif

int main() {
    unsigned(*vectors)[32] = nullptr;
    unsigned* constants = nullptr;
    const auto get_constants = &curandGetScrambleConstants32;
    if (get_constants(&constants) != CURAND_STATUS_SUCCESS) return 4;
    curandGetDirectionVectors32(&vectors, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
    rocrand_state_sobol32 sobol(vectors[0], 1);
    rocrand_state_xorwow listed = {1234, 5, 7};
    if (rocrand(&sobol) != 1U << 31 || rocrand(&listed) != 1032277022) return 5;

    const uint4 block = rocrand_device::philox4x32_10_engine(0).next4();
    if (_curand_uniform4(block).x != _curand_uniform(1713891541U)) return 6;

    curandState cuda;
    hiprandState hip;
    curand_init(1234, 5, 7, &cuda);
    hiprand_init(1234, 5, 7, &hip);
    if (curand(&cuda) != 3351265907 || hiprand(&hip) != 1032277022) return 1;

    curandDiscreteDistribution_t table = nullptr;
    if (curandCreatePoissonDistribution(1e4, &table) != CURAND_STATUS_SUCCESS) return 2;
    const bool near_the_mean = fabs(curand_discrete(&cuda, table) - 1e4) < 600;
    return curandDestroyDistribution(table) == CURAND_STATUS_SUCCESS && near_the_mean ? 0 : 3;
}
