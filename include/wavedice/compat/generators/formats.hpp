// How the vendors' host generators turn an engine's outputs into values. A format is a functor from
// `inputs` outputs to an array of values. One call of it fills one slot of the user's array.
#pragma once

#include "../dropin/draws.hpp"

namespace wavedice::compat::generators {

// An engine as one vendor uses it.
template <class PolicyT, class EngineT>
struct source {
    using policy = PolicyT;
    using engine = EngineT;
    using output = typename EngineT::result_type;
    static constexpr bool is_curand = detail::is_same<PolicyT, curand_policy>;
    static constexpr bool is_wide = sizeof(output) == 8;
    static constexpr bool is_quasi_random = detail::engine_traits<EngineT>::is_quasi_random;

    // An MRG's output is stretched over all 32 bits.
    WAVEDICE_FN static output raw(output z) {
        if constexpr (is_mrg<EngineT>) z = PolicyT::template raw_mrg<EngineT>(z);
        return z;
    }
};

template <class SourceT, int kInputs, class ValueT, int kValues = 1>
struct format_base {
    static constexpr int inputs = kInputs;
    static constexpr int values = kValues;
    static constexpr unsigned slot_bytes = unsigned{kValues} * sizeof(ValueT);
    using output = typename SourceT::output;
    using value_type = ValueT;
    using argument = array<output, kInputs>;
    using result = array<ValueT, kValues>;
};

// A pseudo-random generator's narrow integers are the bytes of these words. A quasi-random one's
// are the top bits of a point each.
template <class SourceT, class WordT = typename SourceT::output>
struct raw_format : format_base<SourceT, 1, WordT> {
    WAVEDICE_FN array<WordT, 1> operator()(typename raw_format::argument x) const {
        return {{detail::resize_fraction<WordT>(SourceT::raw(x[0]))}};
    }
};

template <class SourceT, class RealT>
inline constexpr int outputs_per_real =
    sizeof(RealT) == 8 && !SourceT::is_wide && !SourceT::is_quasi_random &&
            !is_mrg<typename SourceT::engine>
        ? 2
        : 1;

template <class SourceT, class RealT>
struct uniform_format : format_base<SourceT, outputs_per_real<SourceT, RealT>, RealT> {
    WAVEDICE_FN array<RealT, 1> operator()(typename uniform_format::argument x) const {
        using policy = typename SourceT::policy;
        if constexpr (is_mrg<typename SourceT::engine>) {
            return {{static_cast<RealT>(x[0] * mrg_unit<typename SourceT::engine>)}};
        } else if constexpr (sizeof(RealT) == 4) {
            return {{unit_float<policy>(detail::resize_fraction<uint32_t>(x[0]))}};
        } else if constexpr (SourceT::is_wide) {
            return {{unit_double<policy>(x[0] >> 11)}};
        } else if constexpr (SourceT::is_quasi_random) {
            return {{x[0] * 0x1p-32 + 0x1p-32}};
        } else {
            return {{unit_double<policy>(policy::uniform_53_bits(x[0], x[1]))}};
        }
    }
};

WAVEDICE_FN float unit_from_16_bits(uint32_t word) {
    return static_cast<float>(static_cast<int32_t>(word & 0xffff) + 1) * 0x1p-16f;
}

template <class SourceT>
inline constexpr int halves_per_output =
    SourceT::is_quasi_random ? 1 : int{sizeof(typename SourceT::output) / 2};

// The uniforms in (0, 1] that become halves, lowest 16 bits first.
template <class SourceT>
struct coarse_uniform_format : format_base<SourceT, 1, float, halves_per_output<SourceT>> {
    WAVEDICE_FN auto operator()(typename coarse_uniform_format::argument x) const {
        constexpr int first =
            detail::bit_width<typename SourceT::output> / 16 - halves_per_output<SourceT>;
        typename coarse_uniform_format::result uniforms;
        WAVEDICE_UNROLL
        for (int i = 0; i < halves_per_output<SourceT>; ++i)
            uniforms[i] = unit_from_16_bits(detail::low(SourceT::raw(x[0]) >> 16 * (first + i)));
        return uniforms;
    }
};

// Rounds the floats of another format to halves. What is too large saturates.
template <class SourceT, class FloatsT>
struct half_format : format_base<SourceT, FloatsT::inputs, uint16_t, FloatsT::values> {
    FloatsT floats;

    WAVEDICE_FN auto operator()(typename half_format::argument x) const {
        const auto wide = floats(x);
        typename half_format::result halves;
        WAVEDICE_UNROLL
        for (int i = 0; i < FloatsT::values; ++i)
            halves[i] = detail::saturate_to<half>(wide[i]).bits;
        return halves;
    }
};

// A normal or a log-normal law. The choice is made at run time, so that both share a kernel. The
// vendors take a negative stddev, which mirrors the normal.
template <class RealT>
struct normal_law {
    detail::gaussian<RealT, hardware> gaussian;
    lognormal_distribution<RealT> lognormal;
    bool is_log;

    normal_law(RealT mean, RealT stddev, bool exponentiates)
        : gaussian{exponentiates ? 0 : mean, !exponentiates ? stddev
                                             : stddev < 0   ? -1
                                                            : 1},
          lognormal(mean, detail::absolute(stddev)),
          is_log(exponentiates) {}

    WAVEDICE_FN RealT finish(RealT from_gaussian) const {
        return is_log ? lognormal.from_standard(from_gaussian) : from_gaussian;
    }
};

// The arguments of a Box-Muller transform whose results become ValueTs.
template <class SourceT, class ValueT>
struct polar_rule {
    using real_type = detail::wide_type<ValueT>;
    using engine = typename SourceT::engine;
    using policy = typename SourceT::policy;
    static constexpr int inputs = sizeof(ValueT) == 2 || (sizeof(ValueT) == 4 && SourceT::is_wide)
                                      ? 1
                                      : 2 * outputs_per_real<SourceT, ValueT>;

    WAVEDICE_FN static polar<real_type> point(array<typename SourceT::output, inputs> x) {
        using detail::high, detail::low;
        if constexpr (sizeof(ValueT) == 2) {
            const auto word = SourceT::raw(x[0]);
            const uint32_t second = low(word >> detail::bit_width<typename SourceT::output> / 2);
            return {unit_from_16_bits(low(word)), (second + 1) << 16};
        } else if constexpr (is_mrg<engine>) {
            const uniform_format<SourceT, real_type> uniform{};
            const auto turn = static_cast<int64_t>(x[1] * mrg_unit<engine> * 0x1p62);
            constexpr int shift = 32 - detail::engine_traits<engine>::bits;
            if constexpr (sizeof(ValueT) == 4)
                return {uniform({{x[0]}})[0], x[1] << shift};
            else
                return {uniform({{x[0]}})[0], static_cast<uint64_t>(turn) << 2};
        } else if constexpr (sizeof(ValueT) == 4 && SourceT::is_wide) {
            return {unit_float<policy>(low(x[0])), high(x[0])};
        } else if constexpr (sizeof(ValueT) == 4) {
            return {unit_float<policy>(x[0]), x[1]};
        } else if constexpr (SourceT::is_wide) {
            return {unit_double<policy>(overlapped_53_bits(low(x[0]), high(x[0]))),
                    overlapped_53_bits(low(x[1]), high(x[1])) << 11};
        } else {
            return {unit_double<policy>(overlapped_53_bits(x[0], x[1])),
                    overlapped_53_bits(x[2], x[3]) << 11};
        }
    }
};

template <class SourceT, class RuleT>
struct box_muller_format : format_base<SourceT, RuleT::inputs, typename RuleT::real_type, 2> {
    normal_law<typename RuleT::real_type> law;

    WAVEDICE_FN auto operator()(typename box_muller_format::argument x) const {
        const auto point = RuleT::point(x);
        auto pair = law.gaussian.box_muller(point.u, point.turn);
        if (law.is_log) pair = {{law.finish(pair[0]), law.finish(pair[1])}};
        return pair;
    }
};

template <class SourceT, class RealT>
struct quantile_format : format_base<SourceT, 1, RealT> {
    normal_law<RealT> law;

    WAVEDICE_FN array<RealT, 1> operator()(typename quantile_format::argument x) const {
        return {{law.finish(law.gaussian.quantile(x[0]))}};
    }
};

// rocRAND also inverts the CDF where a block is too short for a Box-Muller pair of doubles.
template <class SourceT, class ValueT>
using normal_format =
    detail::conditional<SourceT::is_quasi_random ||
                            (detail::is_same<typename SourceT::engine, threefry2x32> &&
                             sizeof(ValueT) == 8),
                        quantile_format<SourceT, detail::wide_type<ValueT>>,
                        box_muller_format<SourceT, polar_rule<SourceT, ValueT>>>;

// A count takes one output, as the vendors' do, so the values of later calls stay theirs.
template <class SourceT>
struct poisson_format : format_base<SourceT, 1, uint32_t> {
    poisson_distribution<uint32_t> law;

    WAVEDICE_FN array<uint32_t, 1> operator()(typename poisson_format::argument x) const {
        return {{law.invert(SourceT::raw(x[0]))}};
    }
};

// kTimes slots of a format as one, for an engine that makes its outputs a block at a time.
template <class SourceT, class FormatT, int kTimes>
struct repeated_format : format_base<SourceT, kTimes * FormatT::inputs,
                                     typename FormatT::value_type, kTimes * FormatT::values> {
    FormatT format;

    WAVEDICE_FN auto operator()(typename repeated_format::argument x) const {
        typename repeated_format::result all;
        WAVEDICE_UNROLL
        for (int i = 0; i < kTimes; ++i) {
            typename FormatT::argument part;
            WAVEDICE_UNROLL
            for (int j = 0; j < FormatT::inputs; ++j) part[j] = x[i * FormatT::inputs + j];
            const auto some = format(part);
            WAVEDICE_UNROLL
            for (int j = 0; j < FormatT::values; ++j) all[i * FormatT::values + j] = some[j];
        }
        return all;
    }
};

}  // namespace wavedice::compat::generators
