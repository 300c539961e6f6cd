// The fast-math barriers of AMD's SPIR-V, which Clang's CUDA mode shares. No interpreter reads that
// code, so scripts/test-builds optimises its LLVM IR and runs the result on the host.

#define __host__ __attribute__((host))      // NOLINT(bugprone-reserved-identifier)
#define __device__ __attribute__((device))  // NOLINT(bugprone-reserved-identifier)

#include <wavedice/wavedice.hpp>

namespace wd = wavedice;

extern "C" __device__ int count_failures() {
    int failure_count = 0;
    const wd::extreme_value_distribution<float, wd::portable> gumbel;
    for (volatile unsigned distance = 0; distance < 128; distance = distance + 1) {
        const wd::array<unsigned, 1> word{{~distance}};
        failure_count += gumbel.transform(word)[0] > 22.88f;
    }
    const volatile double infinity = wd::detail::bit_cast<double>(0x7ffULL << 52);
    return failure_count + wd::poisson_distribution<>(double{infinity}).valid();
}
