// The tables of executed instructions, and the targets that they must meet.
#pragma once

#include <cstdio>
#include <map>
#include <string>

#include <interpreter/profile.hpp>

namespace bench {

// What a warp spends for each value that one of its lanes makes.
struct per_value {
    double instructions = 0;
    double cycles = 0;  // on the busiest unit

    per_value() = default;
    per_value(const interpreter::profile& counted, std::size_t values)
        : instructions(32.0 * static_cast<double>(counted.spent.instructions) /
                       static_cast<double>(values)),
          cycles(32.0 * static_cast<double>(counted.spent.least_cycles()) /
                 static_cast<double>(values)) {}
};

// By row, then by column. A cell keeps the cheapest form that was offered for it.
class comparison {
public:
    void add(const std::string& row, const std::string& column, per_value cost) {
        const auto [cell, is_new] = rows[row].try_emplace(column, cost);
        if (!is_new && cost.cycles < cell->second.cycles) cell->second = cost;
    }

    std::map<std::string, std::map<std::string, per_value>> rows;
};

// A program fails at its end unless this is 0.
inline int exceeded_limit_count = 0;

inline void require_at_most(const std::string& name, double figure, double limit) {
    if (figure <= limit) return;
    std::fprintf(stderr, "%s: %.3g, above %.3g\n", name.c_str(), figure, limit);
    ++exceeded_limit_count;
}

// peers.cpp is built once for each of these.
void count_ours(comparison& table);
void count_drop_in(comparison& table);
void count_curand(comparison& table);
void count_curand_fast_math(comparison& table);

void count_cccl(comparison& table);
void report_fills();
void report_samplers();
void report_jobs();
void report_recipes();

}  // namespace bench
