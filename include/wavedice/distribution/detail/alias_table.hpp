// Host code: builds the table that discrete_distribution reads, in linear time.
#pragma once

#include "../../detail/math/real.hpp"
#include "../../detail/platform/standard_library.hpp"
#include "discrete_layout.hpp"

namespace wavedice::detail {

// upper 2^64 + lower, rounded once. The lowest bit is a sticky bit for those shifted out.
inline double nearest_double(uint64_t upper, uint64_t lower) {
    int exponent = 0;
    for (; upper != 0; upper >>= 1, ++exponent) lower = upper << 63 | lower >> 1 | (lower & 1);
    return std::scalbn(static_cast<double>(lower), exponent);
}

// Integer shares that sum to exactly 2^63, each within 2^-51 of its weight's part of the whole. A
// zero or negative weight gets none. The weights are finite, and one is positive.
inline void write_shares(const double* weights, size_t count, uint64_t* shares) {
    const double* largest_weight = std::max_element(weights, weights + count);
    const int exponent = std::ilogb(*largest_weight);
    const auto scaled = [&](size_t i) {
        return std::scalbn(at_least(weights[i], 0.0), 62 - exponent);
    };

    // Summed in fixed point with 32 fraction bits, which is exact enough under any compiler flags.
    uint64_t upper = 0;
    uint64_t lower = 0;
    const auto add = [&](uint64_t high_part, uint64_t low_part) {
        lower += low_part;
        upper += high_part + (lower < low_part ? 1 : 0);
    };
    for (size_t i = 0; i < count; ++i) {
        const double weight = scaled(i);
        const auto whole = truncated<uint64_t>(weight);
        const auto fraction = static_cast<uint64_t>((weight - static_cast<double>(whole)) * 0x1p32);
        add(whole >> 32, whole << 32 | fraction);
    }
    const double total = nearest_double(upper, lower) * 0x1p-95;

    // Each share's fraction is carried to the next, so that tiny weights are not lost as a group.
    uint64_t given = 0;
    double carried = 0;
    for (size_t i = 0; i < count; ++i) {
        const double share = scaled(i) / total + carried;
        shares[i] = truncated<uint64_t>(share);
        carried = share - static_cast<double>(shares[i]);
        given += shares[i];
    }
    shares[largest_weight - weights] += top_bit<uint64_t> - given;
}

// Turns 2^k shares that sum to 2^63 into alias entries: M. Vose, "A linear algorithm for generating
// random numbers with a given distribution" (1991). In integers the last bucket is exactly full.
inline void shares_to_aliases(uint64_t* shares, int k) {
    const size_t buckets = size_t{1} << k;
    const uint64_t full = top_bit<uint64_t> >> k;
    // Light buckets stack up from the front, the others from the back.
    std::vector<uint32_t> work(buckets);
    size_t light = 0;
    size_t heavy = buckets;
    for (size_t i = 0; i < buckets; ++i) work[shares[i] < full ? light++ : --heavy] = low(i);
    while (light > 0) {
        const uint32_t taker = work[--light];
        const uint32_t giver = work[heavy];
        shares[giver] -= full - shares[taker];
        shares[taker] = shares[taker] << (k + 1) | giver;
        if (shares[giver] < full) work[light++] = work[heavy++];
    }
    for (; heavy < buckets; ++heavy) shares[work[heavy]] = work[heavy];
}

// 2^k alias entries for the least 2^k >= count, then the cumulative shares.
inline std::vector<uint64_t> build_alias_table(const double* weights, size_t count) {
    int k = 0;
    while (size_t{1} << k < count) ++k;
    std::vector<uint64_t> table((size_t{1} << k) + count);
    write_shares(weights, count, table.data());
    std::partial_sum(table.data(), table.data() + count, table.data() + (size_t{1} << k));
    shares_to_aliases(table.data(), k);
    return table;
}

inline discrete_layout layout_of(const std::vector<uint64_t>& table, size_t count, uint32_t first) {
    return {low(table.size() - count - 1), low(count), first};
}

}  // namespace wavedice::detail
