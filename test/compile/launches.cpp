// kernels.cpp, with the host code that goes with it, for scripts/test-builds.
#include <hip/hip_fp16.h>  // rocRAND's own host header includes this too
#include <hip/hip_runtime.h>

#include "user_macros.hpp"
//
#include <wavedice/device_discrete_table.hpp>
#include <wavedice/fill.hpp>
#include <wavedice/io.hpp>
#include <wavedice/sobol_directions.hpp>
#include <wavedice/test_data.hpp>

#include "kernels.cpp"  // NOLINT(bugprone-suspicious-include)

void fill_both(float* on_gpu, float* on_host) {
    wd::fill(wd::gpu{}, wd::stream<>(1), wd::normal_distribution<float>(), on_gpu, 1000);
    wd::fill(wd::cpu{}, wd::stream<>(1), wd::normal_distribution<float>(), on_host, 1000);
}
