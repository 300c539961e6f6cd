// Runs on an emulated processor that has no fma instruction. The loop gives the compiler a chance
// to hoist an fma instruction above the run-time test that guards it.
#include <wavedice/wavedice.hpp>

#include "../support/golden_table.hpp"
#include "../support/portable_samplers.hpp"

int main(int argc, char** /*argv*/) {
    wavedice::philox4x32 rng(1);
    wavedice::normal_distribution<float, wavedice::portable> normal(0.25f,
                                                                    3 * static_cast<float>(argc));
    std::vector<std::uint64_t> values(support::pinned_values);
    for (auto& value : values) value = support::digest(normal(rng));
    return support::golden_problem("normal in 4 bytes", values).empty() ? 0 : 1;
}
