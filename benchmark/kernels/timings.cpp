// Times the headline kernels on a GPU, in picoseconds for a step, and reports their registers.
#include "../gpu_timer.hpp"
#include "cases.hpp"

namespace bench {
namespace {

void time_kernels(const gpu_timer& timer) {
    // 4224 blocks are four full waves on the 132 multiprocessors of an H100.
    const kernel_scale scale = timer.is_quick() ? kernel_scale{1, 17} : kernel_scale{4224, 2001};
    for (const auto visit_kernels :
         {visit_native_kernels, visit_vendor_kernels, visit_drop_in_kernels}) {
        visit_kernels(scale, [&](const kernel_case& one) {
            const std::string column = one.library + " " + one.engine;
            timer.record_item_time("kernels", one.kernel, column, one.step_count, one.launch);
            emit_record("kernel registers", one.kernel, column, one.register_count, "registers");
        });
    }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) { return bench::run_timings(argc, argv, bench::time_kernels); }
