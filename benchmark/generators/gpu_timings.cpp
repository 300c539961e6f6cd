// Times our GPU generators beside the vendor's, through the same C functions.
#include "../gpu_timer.hpp"
#include "timing.hpp"

#if defined(__CUDACC__)
constexpr const char* api = "curand";
#else
constexpr const char* api = "rocrand";
#endif

int main(int argc, char** argv) {
    return bench::run_timings(argc, argv, [](const bench::gpu_timer& timer) {
        const std::size_t largest = timer.is_quick() ? 100 : 100000000;
        const support::device_vector<double> out(largest);
        bench::compare_generators({api, timer.is_quick() ? "_sobol32" : "",
                                   host_api::load(VENDOR_LIBRARY), true, out.data(), largest,
                                   [] { support::check(hipDeviceSynchronize()); }});
    });
}
