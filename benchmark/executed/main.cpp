// Prints what kernels execute on the PTX interpreter, as a proxy for their time on an sm_90. It
// fails if a target is missed.
#include <algorithm>
#include <cstdio>
#include <exception>
#include <regex>
#include <vector>

#include "report.hpp"

namespace bench {
namespace {

// The rows in which cuRAND's best form must take twice our cycles.
bool must_be_twice_as_fast(const std::string& row) {
    return std::regex_search(row, std::regex("poisson|set-up|normal_double"));
}

// Rows that miss that target, and the lead that each must keep.
double least_lead(const std::string& row) {
    if (row.find("poisson_10000") != row.npos) return 0.7;  // where cuRAND rounds a normal
    // Where the count is 0, cuRAND takes one word and we take two.
    if (row.find("poisson_1/1000") != row.npos) return 0.6;
    if (row.find("poisson_1/10") != row.npos) return 0.85;
    if (row.find("poisson_1/2") != row.npos) return 1;
    if (row.find("normal_double") != row.npos) return 0.9;
    return 2;
}

// The rows with the least lead come first.
void report_peers() {
    comparison table;
    for (const auto count :
         {count_ours, count_drop_in, count_curand, count_curand_fast_math, count_cccl})
        count(table);
    std::vector<std::pair<double, std::string>> leads;
    for (auto& [row, cells] : table.rows) {
        double best = std::min(cells["cuRAND"].cycles, cells["fast math"].cycles);
        if (cells.count("CCCL") != 0) best = std::min(best, cells["CCCL"].cycles);
        leads.emplace_back(best / cells["wavedice"].cycles, row);
    }
    std::sort(leads.begin(), leads.end());

    std::puts(
        "\nDraws: cycles on the busiest unit, and instructions, for each value\n\n"
        "| case | wavedice | drop-in | cuRAND | with fast math | CCCL | best peer over ours "
        "|\n|---|--:|--:|--:|--:|--:|--:|");
    for (const auto& [lead, row] : leads) {
        std::printf("| %s |", row.c_str());
        for (const char* column : {"wavedice", "drop-in", "cuRAND", "fast math", "CCCL"}) {
            const per_value cell = table.rows[row][column];
            if (cell.cycles > 0) std::printf(" %.1f (%.1f)", cell.cycles, cell.instructions);
            std::fputs(" |", stdout);
        }
        std::printf(" %.2f |\n", lead);
        if (must_be_twice_as_fast(row))
            require_at_most(row + ", over cuRAND's cycles", 1 / lead, 1 / least_lead(row));
        if (row.find("poisson_1/") != row.npos)
            require_at_most(row + ", the drop-in over cuRAND's cycles",
                            table.rows[row]["drop-in"].cycles / table.rows[row]["fast math"].cycles,
                            1 / least_lead(row));
    }
}

}  // namespace
}  // namespace bench

// With an argument, it prints only the table of that name.
int main(int argc, char** argv) try {
    const std::pair<std::string, void (*)()> tables[] = {{"draws", bench::report_peers},
                                                         {"kernels", bench::report_jobs},
                                                         {"fills", bench::report_fills},
                                                         {"samplers", bench::report_samplers},
                                                         {"recipes", bench::report_recipes}};
    for (const auto& [name, report] : tables) {
        if (argc < 2 || name == argv[1]) report();
    }
    return bench::exceeded_limit_count == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
