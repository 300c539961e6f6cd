#pragma once

#include <algorithm>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

namespace bench {

// The best rate in each cell of several tables. A column is a peer's, or has wavedice or drop-in in
// its name, and is then followed by its ratio to the row's best peer.
class results {
public:
    void add(const std::string& title, const std::string& row, const std::string& column,
             double per_second) {
        table& found = tables_[title];
        remember(found.rows, row);
        remember(is_ours(column) ? found.ours : found.peers, column);
        double& best = found.rates[row][column];
        best = std::max(best, 1e-9 * per_second);
    }

    void print() {
        for (auto& [title, one] : tables_) {
            std::printf("\n%s, in billions a second\n\n| case |", title.c_str());
            for (const std::string& column : one.peers) std::printf(" %s |", column.c_str());
            for (const std::string& column : one.ours) std::printf(" %s | ratio |", column.c_str());
            std::printf("\n|---|");
            for (std::size_t i = one.peers.size() + 2 * one.ours.size(); i > 0; --i)
                std::printf("--:|");
            for (const std::string& row : one.rows) print_row(one, row);
            std::puts("");
        }
    }

private:
    struct table {
        std::vector<std::string> rows;
        std::vector<std::string> peers;
        std::vector<std::string> ours;
        std::map<std::string, std::map<std::string, double>> rates;
    };

    static bool is_ours(const std::string& column) {
        return column == "drop-in" || column.rfind("wavedice", 0) == 0;
    }

    static void remember(std::vector<std::string>& names, const std::string& name) {
        if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
    }

    static void print_row(table& one, const std::string& row) {
        auto& rates = one.rates[row];
        double best = 0;
        std::printf("\n| %s |", row.c_str());
        for (const std::string& column : one.peers) {
            print_cell(" %.3g", rates[column]);
            best = std::max(best, rates[column]);
        }
        for (const std::string& column : one.ours) {
            print_cell(" %.3g", rates[column]);
            print_cell(" %.2f", best > 0 ? rates[column] / best : 0);
        }
    }

    static void print_cell(const char* format, double value) {
        if (value > 0) std::printf(format, value);
        std::fputs(" |", stdout);
    }

    std::map<std::string, table> tables_;
};

class gpu_timer;

// Each *_cases.cpp is built once for each side: with its headers, or with its flags.
#define BENCH_ENTRY_POINTS(side)             \
    namespace side {                         \
    void time_cases(const gpu_timer& timer); \
    void register_cases();                   \
    }
BENCH_ENTRY_POINTS(with_vendor)
BENCH_ENTRY_POINTS(with_fast_math)
BENCH_ENTRY_POINTS(with_drop_in)

}  // namespace bench
