// How a vendor turns outputs into reals. Nothing here has a state.
#pragma once

#include "vendors.hpp"

namespace wavedice::compat {

// The products here are exact, so it does not matter whether they are fused.
template <class PolicyT>
WAVEDICE_FN float unit_float(uint32_t word) {
    return static_cast<float>(word) * 0x1p-32f + static_cast<float>(PolicyT::cell_offset * 0x1p-32);
}
template <class PolicyT>
WAVEDICE_FN double unit_double(uint64_t bits_53) {
    return static_cast<double>(static_cast<int64_t>(bits_53)) * 0x1p-53 +
           PolicyT::cell_offset * 0x1p-53;
}

// A uniform from one output of 32 or 64 bits.
template <class PolicyT, class RealT, class WordT>
WAVEDICE_FN RealT uniform_of(WordT output) {
    if constexpr (sizeof(RealT) == 4) {
        return unit_float<PolicyT>(detail::resize_fraction<uint32_t>(output));
    } else if constexpr (sizeof(WordT) == 8) {
        return unit_double<PolicyT>(output >> 11);
    } else {
        return output * 0x1p-32 + 0x1p-32;
    }
}

template <class PolicyT>
WAVEDICE_FN double uniform_of_two(uint32_t first, uint32_t second) {
    return unit_double<PolicyT>(PolicyT::uniform_53_bits(first, second));
}

template <class PolicyT, int kCount>
WAVEDICE_FN array<float, kCount> uniforms_of(array<uint32_t, kCount> words) {
    array<float, kCount> values;
    WAVEDICE_UNROLL
    for (int i = 0; i < kCount; ++i) values[i] = unit_float<PolicyT>(words[i]);
    return values;
}

// The arguments of one Box-Muller transform.
template <class RealT>
struct polar {
    RealT u;
    detail::word_for<RealT> turn;
};

// A point takes two words for floats, and four for doubles.
template <class PolicyT, class RealT, int kWords>
WAVEDICE_FN auto polar_points_of(array<uint32_t, kWords> x) {
    constexpr int per_point = 2 * detail::words_in_one<RealT>;
    array<polar<RealT>, kWords / per_point> points;
    WAVEDICE_UNROLL
    for (int i = 0; i < kWords / per_point; ++i) {
        const int at = per_point * i;
        if constexpr (sizeof(RealT) == 4) {
            points[i] = {unit_float<PolicyT>(x[at]), x[at + 1]};
        } else {
            points[i] = {unit_double<PolicyT>(overlapped_53_bits(x[at], x[at + 1])),
                         overlapped_53_bits(x[at + 2], x[at + 3]) << 11};
        }
    }
    return points;
}

template <class RealT, int kPairs>
WAVEDICE_FN array<RealT, 2 * kPairs> normals_at(array<polar<RealT>, kPairs> points) {
    array<RealT, 2 * kPairs> values;
    WAVEDICE_UNROLL
    for (int i = 0; i < kPairs; ++i) {
        const auto pair =
            detail::gaussian<RealT, hardware>{0, 1}.box_muller(points[i].u, points[i].turn);
        values[2 * i] = pair[0];
        values[2 * i + 1] = pair[1];
    }
    return values;
}

template <class PolicyT, class RealT, class... WordsT>
WAVEDICE_FN auto normals_of(WordsT... words) {
    return normals_at(
        polar_points_of<PolicyT, RealT>(array<uint32_t, sizeof...(WordsT)>{{words...}}));
}

// A normal from one output, by the inverse CDF.
template <class RealT, class WordT>
WAVEDICE_FN RealT normal_of(WordT output) {
    return detail::normal_at_point<RealT, hardware>(output);
}

// The vendors give 0 at any negative rate.
WAVEDICE_FN poisson_distribution<unsigned> poisson_at(double rate) {
    return poisson_distribution<unsigned>(rate < 0 ? 0 : rate);
}

}  // namespace wavedice::compat
