// Times the recipes' kernels and the quasi-random paths on an NVIDIA GPU, in picoseconds for an
// item.
#include "../gpu_timer.hpp"
#include "cases.hpp"

namespace {

void time_cases(const bench::gpu_timer& timer) {
    const unsigned scale = timer.is_quick() ? 1 : 1024;
    bench::for_each_recipe(scale, [&](const bench::recipe_case& one) {
        const std::string row = one.job + ": " + one.kernel;
        timer.record_item_time("recipes", row, "wavedice", one.items, one.ours);
        // The peer's time is for the same error.
        const double peer_seconds = one.peer_item_ratio * timer.measure_seconds(one.peer);
        bench::emit_record("recipes", row, "peer",
                           1e12 * peer_seconds / static_cast<double>(one.items), "ps");
        if (one.traffic.transfer)
            timer.record_item_time("recipes", row, "memory", one.items, one.traffic.transfer);
    });
    bench::for_each_quasi_case(scale, [&](const bench::quasi_case& one) {
        timer.record_item_time("quasi", one.name, "wavedice", one.items, one.ours);
        timer.record_item_time("quasi", one.name, "peer", one.items, one.peer);
    });
}

}  // namespace

int main(int argc, char** argv) { return bench::run_timings(argc, argv, time_cases); }
