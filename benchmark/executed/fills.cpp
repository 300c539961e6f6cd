// Counts each kind of GPU fill, beside a plain kernel that writes the same values.
#include <cstdio>

#include "../fill_cases.hpp"
#include "report.hpp"

namespace bench {

void report_fills() {
    constexpr std::size_t n = 1 << 24;
    const support::device_vector<float> memory(n);
    std::puts(
        "\nGPU fills of about 2^24 values, for each value\n\n"
        "| fill | instructions | cycles | a plain kernel's instructions | bytes loaded | bytes in "
        "a store | of each sector | threads |\n"
        "|---|--:|--:|--:|--:|--:|--:|--:|");
    const std::map<std::string, double> max_cycles = {{"normal", 24},
                                                      {"normal, 1001 rows padded to 1024", 39},
                                                      {"normal, from index 1", 39},
                                                      {"normal, after 1,001 values", 39},
                                                      {"normal, at address + 4", 39},
                                                      {"normal, transposed", 45},
                                                      {"normal, bfloat16", 28},
                                                      {"uniform, bfloat16", 28},
                                                      {"poisson 4", 60},
                                                      {"poisson 45", 60},
                                                      {"poisson 10^4", 80},
                                                      {"binomial 30, 0.2", 130}};
    double dense = 0;
    for_each_fill(
        memory.data(), n, [&](const std::string& name, std::size_t values, auto fill, auto plain) {
            const interpreter::profile counted = interpreter::profile_of(fill);
            const per_value cost(counted, values);
            const double store_bytes = static_cast<double>(counted.bytes_stored) /
                                       static_cast<double>(counted.lane_stores);
            std::printf("| %s | %.1f | %.1f |", name.c_str(), cost.instructions, cost.cycles);
            const auto has = [&](const char* word) { return name.find(word) != name.npos; };
            const bool is_quasi = has("dimensions");
            if constexpr (!std::is_null_pointer_v<decltype(plain)>) {
                const double in_kernel =
                    per_value(interpreter::profile_of([&] { plain(16); }), n / 16).instructions;
                std::printf(" %.1f", in_kernel);
                require_at_most(name + ", over a plain kernel", cost.instructions / in_kernel,
                                is_quasi ? 1.3 : 1.2);
                require_at_most(name + ", of each sector left unused", 1 - counted.sector_use(),
                                0.02);
                if (!is_quasi)
                    require_at_most(name + ", bytes short of 16 in a store", 16 - store_bytes, 0);
                dense = cost.instructions;
            } else if ((has("padded") && !has("1001")) || has("shard")) {
                require_at_most(name + ", over dense", cost.instructions / dense, 1.2);
            }
            if (const auto limit = max_cycles.find(name); limit != max_cycles.end()) {
                require_at_most(name + ", cycles", cost.cycles, limit->second);
                require_at_most(name + ", of each sector left unused", 1 - counted.sector_use(),
                                0.06);
            }
            require_at_most(name + ", divisions", static_cast<double>(counted.divisions), 0);
            std::printf(" | %.1f | %.1f | %.0f%% | %lu |\n",
                        static_cast<double>(counted.bytes_loaded) / static_cast<double>(values),
                        store_bytes, 100 * counted.sector_use(), 32 * counted.warps);
        });
}

}  // namespace bench
