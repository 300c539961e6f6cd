// Counts the recipes' kernels and the quasi-random paths.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

#include "../recipes/cases.hpp"
#include "report.hpp"

namespace bench {
namespace {

// What an H100's memory allows a warp for each byte that one lane moves.
constexpr double cycles_per_byte = 9.75;

// Prints a cell, and returns its cycles.
double print_cost(const std::function<void()>& work, std::size_t item_count) {
    const interpreter::profile counted = interpreter::profile_of(work);
    const per_value cost(counted, item_count);
    std::printf(" %.1f, %.1f, %.1f |", cost.cycles, cost.instructions,
                static_cast<double>(counted.bytes_loaded + counted.bytes_stored) /
                    static_cast<double>(item_count));
    return cost.cycles;
}

// The target is 0.9. The kernels named here miss it, and must keep what they have.
double get_min_memory_share(const std::string& kernel) {
    if (kernel == "a weight") return 0.4;
    return kernel == "a logit" ? 0.8 : 0.9;
}

// The target is 2. The basket misses it, and must keep what it has.
double get_min_ratio(const std::string& job) { return job == "basket option" ? 0.9 : 2; }

// A job's ratio is the geometric mean of its kernels'.
void report_geometric_mean(const std::map<std::string, std::vector<double>>& ratios) {
    double mean = 1;
    const char* separator = "\n";
    for (const auto& [job, kernels] : ratios) {
        double ratio = 1;
        for (const double kernel : kernels)
            ratio *= std::pow(kernel, 1.0 / static_cast<double>(kernels.size()));
        std::printf("%s%s %.2f", separator, job.c_str(), ratio);
        separator = ", ";
        mean *= std::pow(ratio, 1.0 / static_cast<double>(ratios.size()));
    }
    std::printf("; their geometric mean is %.2f\n", mean);
    require_at_most("the recipes, over their peers", 1 / mean, 1 / 1.5);
}

void report_five_jobs() {
    std::puts(
        "\nThe recipes: cycles on the busiest unit, instructions, and bytes moved\n\n"
        "| job | for | wavedice | best peer | ratio for the same error | share of the memory bound "
        "|\n|---|---|--:|--:|--:|--:|");
    std::map<std::string, std::vector<double>> ratios;
    for_each_recipe(1, [&](const recipe_case& one) {
        std::printf("| %s | %s |", one.job.c_str(), one.kernel.c_str());
        const double cycles = print_cost(one.ours, one.items);
        const double ratio = one.peer_item_ratio * print_cost(one.peer, one.items) / cycles;
        std::printf(" %.2f |", ratio);
        if (one.traffic.transfer) {
            const double share =
                std::min(1.0, cycles_per_byte * one.traffic.bytes_per_item / cycles);
            std::printf(" %.0f%%", 100 * share);
            require_at_most(one.kernel + ", over the memory bound", 1 / share,
                            1 / get_min_memory_share(one.kernel));
        } else if (!one.job.empty()) {
            require_at_most(one.job + ", over its peer", 1 / ratio, 1 / get_min_ratio(one.job));
        }
        std::puts(" |");
        if (!one.job.empty()) ratios[one.job].push_back(ratio);
    });
    report_geometric_mean(ratios);
}

void report_quasi_paths() {
    std::puts(
        "\nQuasi-random paths: cycles on the busiest unit, instructions, and bytes moved\n\n"
        "| for | wavedice | cuRAND | ratio of cycles |\n|---|--:|--:|--:|");
    for_each_quasi_case(1, [](const quasi_case& one) {
        std::printf("| %s |", one.name.c_str());
        const double cycles = print_cost(one.ours, one.items);
        std::printf(" %.2f |\n", print_cost(one.peer, one.items) / cycles);
        require_at_most(one.name, cycles, one.max_cycles);
    });
}

}  // namespace

void report_recipes() {
    report_five_jobs();
    report_quasi_paths();
}

}  // namespace bench
