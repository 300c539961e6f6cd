// Shuffled and scrambled Sobol points: B. Burley, "Practical hash-based Owen scrambling" (2020).
#pragma once

#include "owen_sobol.hpp"

namespace wavedice {

namespace detail {

// The bits whose number, divided by `width`, is `place` modulo `period`.
WAVEDICE_FN constexpr uint32_t places_mask(int width, int place, int period) {
    uint32_t mask = 0;
    for (int bit = 0; bit < 32; ++bit) mask |= (bit / width % period == place ? 1U : 0U) << bit;
    return mask;
}

// Reads x as a polynomial over GF(2), and gives its digits in base p = z^kDegree + z + 1, or in
// base z + 1 for degree 1. Each level divides every group by p^kWidth = p(z^kWidth), in place.
template <int kDegree, int kWidth = (kDegree == 1 ? 16 : 8), int kPlace = 2 * kDegree - 1>
WAVEDICE_FN uint32_t digits_in_base(uint32_t x) {
    if constexpr (kWidth == 0) {
        return x;
    } else if constexpr (kPlace < kDegree) {
        return digits_in_base<kDegree, kWidth / 2>(x);
    } else {
        constexpr uint32_t mask = places_mask(kWidth, kPlace, 2 * kDegree);
        const uint32_t quotient = x & mask;
        x ^= quotient >> kDegree * kWidth;
        if constexpr (kDegree > 1) x ^= quotient >> (kDegree - 1) * kWidth;
        return digits_in_base<kDegree, kWidth, kPlace - 1>(x);
    }
}

// One of Sobol's first four coordinates, with its first digit in bit 0, up to a linear scramble
// that Owen's makes irrelevant. The digits of the index in the base of a dimension's primitive
// polynomial decide its strata, once the first direction numbers (1, 3 and 1, 3, 1) have mixed
// each.
template <int kDimension>
WAVEDICE_FN uint32_t reversed_sobol_coordinate(uint32_t index) {
    if constexpr (kDimension == 0) {
        return index;
    } else {
        const uint32_t digits = digits_in_base<kDimension>(index);
        constexpr uint32_t second_bits = places_mask(1, 1, kDimension);
        return digits ^ (digits & second_bits) >> 1;
    }
}

// Each of the 16 keys starts with its own byte of the hash. A key's lowest bits decide the first
// digits, and the four additive keys together are the whole hash, so a point is exactly uniform.
template <int kDimension, class ValueT>
WAVEDICE_FN ValueT owen_coordinate(uint32_t index, array<uint32_t, 4> hash) {
    const auto keys = collect<4>([&](int i) {
        const uint32_t word = hash[(kDimension + i) % 4];
        return word >> 8 * i | word << (32 - 8 * i) % 32;
    });
    const uint32_t point =
        reverse_bits(scramble_reversed(reversed_sobol_coordinate<kDimension>(index), keys));
    if constexpr (is_same<ValueT, float>) {
        return static_cast<float>(static_cast<int32_t>(point >> 8)) * 0x1p-24f;
    } else {
        return point;
    }
}

template <int kCount, class ValueT>
WAVEDICE_FN array<ValueT, kCount> owen_coordinates(uint32_t index, array<uint32_t, 4> hash) {
    const array<ValueT, 1> last{{owen_coordinate<kCount - 1, ValueT>(index, hash)}};
    if constexpr (kCount == 1) {
        return last;
    } else {
        return concatenate(owen_coordinates<kCount - 1, ValueT>(index, hash), last);
    }
}

}  // namespace detail

/// The sequence of one (seed, group) of owen_point. It hashes the pair once, where owen_point does
/// so for each sample. Sample n of `epoch` is owen_point's sample epoch * 2^32 + n.
template <int kCount, class ValueT = float>
class owen_sequence {
    static_assert(kCount <= 4, "owen_point has 4 dimensions: use another group for more");
    static_assert(detail::is_one_of<ValueT, float, uint32_t>,
                  "a coordinate is a float or a uint32_t");

public:
    owen_sequence() = default;
    template <class SeedT, class GroupT>
    WAVEDICE_FN owen_sequence(SeedT seed, GroupT group, uint32_t epoch = 0)
        : hash_(detail::keyed_hash(detail::hash_domain::owen_point, static_cast<uint64_t>(seed),
                                   static_cast<uint64_t>(group), epoch)),
          shuffle_keys_(detail::collect<4>([&](int i) {
              return detail::multiply_high(hash_[i], 0x9E3779B9U) ^ hash_[(i + 1) % 4] >> 4;
          })) {
        static_assert(!detail::is_real_number<SeedT> && !detail::is_real_number<GroupT>,
                      "the seed, the sample and the group must be integers");
    }

    WAVEDICE_FN array<ValueT, kCount> operator()(uint32_t sample) const {
        return detail::owen_coordinates<kCount, ValueT>(
            detail::owen_scramble(sample, shuffle_keys_), hash_);
    }

private:
    array<uint32_t, 4> hash_;
    array<uint32_t, 4> shuffle_keys_;
};

/// Point number `sample` of a sequence in up to 4 dimensions, with no table. The first 2^k samples
/// are stratified as Sobol's points are, and each (seed, group) has an independent sequence.
/// Coordinates are floats in [0, 1), or with uint32_t, words for a distribution's invert().
template <int kCount, class ValueT = float, class SeedT, class SampleT, class GroupT>
WAVEDICE_FN array<ValueT, kCount> owen_point(SeedT seed, SampleT sample, GroupT group) {
    using namespace detail;
    static_assert(!is_real_number<SampleT>, "the seed, the sample and the group must be integers");
    const auto number = static_cast<uint64_t>(sample);
    return owen_sequence<kCount, ValueT>(seed, group,
                                         sizeof(sample) > 4 ? high(number) : 0)(low(number));
}

}  // namespace wavedice
