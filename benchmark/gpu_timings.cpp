// Times unrolled loops of draws on a GPU: the vendor's library, wavedice and the drop-in.
#include "gpu_timer.hpp"
#include "results.hpp"

int main(int argc, char** argv) {
    return bench::run_timings(argc, argv, [](const bench::gpu_timer& timer) {
        bench::with_fast_math::time_cases(timer);
        bench::with_drop_in::time_cases(timer);
        bench::with_vendor::time_cases(timer);
    });
}
