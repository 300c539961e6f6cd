// Host code: fills slots on the CPU, a batch at a time. A generator makes a batch of outputs, and a
// second pass formats them. That pass knows nothing of the generator's order.
#pragma once

#include "../../detail/simd/masked_exceptions.hpp"
#include "../../detail/simd/padded_words.hpp"
#include "formats.hpp"
#include "window.hpp"

namespace wavedice::compat::generators {

// Loops of this fixed length are vectorised even at -O2. It is also a whole number of vectors.
inline constexpr size_t tile = 32;
inline constexpr size_t batch_slots = 16 * tile;

template <class ValueT, class SetT>
using two_vectors = detail::lanes<ValueT, detail::full_shape<ValueT, SetT, 2>>;

// Calls kernel.run<Set>() for the best vector instructions, and returns whether there are any.
template <class KernelT>
bool run_if_simd(const KernelT& kernel) {
    static const instruction_set best = best_instruction_set();
    if (best != instruction_set::scalar) detail::run_with_simd(best, kernel);
    return best != instruction_set::scalar;
}

template <class FormatT>
WAVEDICE_HOST_FN auto argument_at(const typename FormatT::output* outputs, size_t slot) {
    typename FormatT::argument x;
    WAVEDICE_UNROLL
    for (size_t i = 0; i < FormatT::inputs; ++i) x[i] = outputs[slot * FormatT::inputs + i];
    return x;
}

// The compiler vectorises these, each for the instruction set that it is inlined into.
template <class FormatT>
struct plain_kernel {
    FormatT format;
    const typename FormatT::output* in;
    typename FormatT::value_type* out;
    size_t slots;

    template <class SetT>
    WAVEDICE_SIMD_FN void run() const {
        for (size_t k = 0; k < slots; k += tile)
            run_tile(format, in + k * FormatT::inputs, out + k * FormatT::values);
    }

    WAVEDICE_HOST_FN static void run_tile(FormatT own,
                                          const typename FormatT::output* __restrict outputs,
                                          typename FormatT::value_type* __restrict values) {
        for (size_t k = 0; k < tile; ++k) {
            const auto slot = own(argument_at<FormatT>(outputs, k));
            WAVEDICE_UNROLL
            for (size_t i = 0; i < FormatT::values; ++i) values[k * FormatT::values + i] = slot[i];
        }
    }
};

// Each overload of format_batch takes a whole number of tiles.
template <class FormatT>
void format_batch(const FormatT& format, const typename FormatT::output* in, size_t slots,
                  typename FormatT::value_type* out) {
    const plain_kernel<FormatT> kernel{format, in, out, slots};
    if (!run_if_simd(kernel)) kernel.template run<void>();
}

// For a processor with no vector instructions, and for arithmetic that has no vector form.
template <class FormatT>
void format_one_by_one(const FormatT& format, const typename FormatT::output* in, size_t slots,
                       typename FormatT::value_type* out) {
    for (size_t k = 0; k < slots; ++k) {
        const auto slot = format(argument_at<FormatT>(in, k));
        std::copy(slot.begin(), slot.end(), out + k * slot.size());
    }
}

template <class RealT>
void finish_batch(normal_law<RealT> law, RealT* values, size_t count) {
    if (!law.is_log) return;
    for (size_t k = 0; k < count; ++k) values[k] = law.finish(values[k]);
}

// A polar point as two words: the bits of u, and the turn.
template <class SourceT, class RuleT>
struct polar_format
    : format_base<SourceT, RuleT::inputs, detail::word_for<typename RuleT::real_type>, 2> {
    WAVEDICE_FN auto operator()(typename polar_format::argument x) const {
        const auto point = RuleT::point(x);
        return typename polar_format::result{{detail::bits_of(point.u), point.turn}};
    }
};

template <class RealT>
struct box_muller_kernel {
    detail::gaussian<RealT, hardware> gaussian;
    const detail::word_for<RealT>* points;
    RealT* out;
    size_t count;

    template <class SetT>
    WAVEDICE_SIMD_FN void run() const {
        using reals = two_vectors<RealT, SetT>;
        using words = detail::word_for<reals>;
        constexpr size_t vector = SetT::bytes / sizeof(RealT);
        const box_muller_kernel own = *this;  // a copy, which the stores cannot alias
        for (size_t k = 0; k < own.count; k += 4 * vector) {
            const auto point = detail::deinterleave(
                array<words, 2>{{words::load(own.points + k, 2 * SetT::bytes),
                                 words::load(own.points + k + vector, 2 * SetT::bytes)}});
            const auto pair = own.gaussian.box_muller(detail::bit_cast<reals>(point[0]), point[1]);
            reals::template shuffle<detail::interleave<0>>(pair[0], pair[1])
                .store(own.out + k, 2 * SetT::bytes);
            reals::template shuffle<detail::interleave<1>>(pair[0], pair[1])
                .store(own.out + k + vector, 2 * SetT::bytes);
        }
    }
};

template <class SourceT, class RuleT, class RealT>
void format_batch(const box_muller_format<SourceT, RuleT>& format,
                  const typename SourceT::output* in, size_t slots, RealT* out) {
    alignas(64) detail::word_for<RealT> points[2 * batch_slots];
    run_if_simd(plain_kernel<polar_format<SourceT, RuleT>>{{}, in, points, slots});
    if (!run_if_simd(box_muller_kernel<RealT>{format.law.gaussian, points, out, 2 * slots}))
        return format_one_by_one(format, in, slots, out);
    finish_batch(format.law, out, 2 * slots);
}

struct quantile_kernel {
    detail::gaussian<float, hardware> gaussian;
    const uint32_t* points;
    float* out;
    size_t count;

    template <class SetT>
    WAVEDICE_SIMD_FN void run() const {
        using floats = two_vectors<float, SetT>;
        const quantile_kernel own = *this;
        for (size_t k = 0; k < own.count; k += sizeof(floats) / 4) {
            detail::normal_at_point<floats, hardware>(
                detail::word_for<floats>::load(own.points + k), own.gaussian.mean,
                own.gaussian.stddev)
                .store(own.out + k);
        }
    }
};

// normal_at_point's double form branches, so it has no vector form. This is its common branch. The
// one point in 500 that is in a tail gets `undecided`, which no standard normal reaches.
struct quantile_body_kernel {
    static constexpr double undecided = detail::gaussian_reach;

    const uint64_t* points;
    double* out;
    size_t count;

    template <class SetT>
    WAVEDICE_SIMD_FN void run() const {
        using doubles = detail::lanes<double, detail::full_shape<double, SetT, 4>>;
        const quantile_body_kernel own = *this;
        for (size_t k = 0; k < own.count; k += sizeof(doubles) / 8) {
            const auto point = detail::word_for<doubles>::load(own.points + k);
            const doubles x = absolute(hardware::log2(detail::unit_midpoint<doubles, 2>(point) *
                                                      detail::unit_midpoint<doubles, 2>(~point)));
            const doubles z = detail::signed_midpoint<doubles>(point ^ detail::top_bit<uint64_t>) *
                              detail::tables::normal_body<detail::unrolled::yes>(x - 4);
            select(x < 8, z, doubles(undecided)).store(own.out + k);
        }
    }
};

template <class SourceT, class RealT>
void format_batch(const quantile_format<SourceT, RealT>& format, const typename SourceT::output* in,
                  size_t slots, RealT* out) {
    if constexpr (sizeof(RealT) == 4 && !SourceT::is_wide) {
        if (run_if_simd(quantile_kernel{format.law.gaussian, in, out, slots}))
            return finish_batch(format.law, out, slots);
    } else {
        alignas(64) uint64_t points[batch_slots];
        alignas(64) double z[batch_slots];
        format_batch(raw_format<SourceT, uint64_t>{}, in, slots, points);
        if (run_if_simd(quantile_body_kernel{points, z, slots})) {
            const auto gaussian = format.law.gaussian;
            for (size_t k = 0; k < slots; ++k) {
                out[k] = z[k] == quantile_body_kernel::undecided
                             ? gaussian.quantile(in[k])
                             : static_cast<RealT>(z[k]) * gaussian.stddev + gaussian.mean;
            }
            return finish_batch(format.law, out, slots);
        }
    }
    format_one_by_one(format, in, slots, out);
}

struct half_kernel {
    const float* floats;
    uint16_t* out;
    size_t count;

    template <class SetT>
    WAVEDICE_SIMD_FN void run() const {
        using wide = two_vectors<float, SetT>;
        const half_kernel own = *this;
        for (size_t k = 0; k < own.count; k += sizeof(wide) / 4)
            detail::saturate_to<half>(wide::load(own.floats + k)).store(own.out + k);
    }
};

template <class SourceT, class FloatsT>
void format_batch(const half_format<SourceT, FloatsT>& format, const typename SourceT::output* in,
                  size_t slots, uint16_t* out) {
    alignas(64) float floats[batch_slots * FloatsT::values];
    const size_t count = slots * FloatsT::values;
    format_batch(format.floats, in, slots, floats);
    if (run_if_simd(half_kernel{floats, out, count})) return;
    for (size_t k = 0; k < count; ++k) out[k] = detail::saturate_to<half>(floats[k]).bits;
}

// Turns the top words of points into counts, or into `undecided` where the estimate is not final.
struct poisson_kernel {
    static constexpr uint32_t undecided = ~0U;

    poisson_distribution<uint32_t> law;
    uint32_t* values;
    size_t count;

    template <class SetT>
    WAVEDICE_SIMD_FN void run() const {
        using words = two_vectors<uint32_t, SetT>;
        const poisson_kernel own = *this;
        for (size_t k = 0; k < own.count; k += sizeof(words) / 4) {
            const words top = words::load(own.values + k);
            const auto quick = own.law.transform_fast(array<words, 2>{{top, top}});
            select(quick.is_final, quick.value, words(undecided)).store(own.values + k);
        }
    }
};

inline uint32_t exact_count(const poisson_distribution<uint32_t>& law, uint64_t point) {
    return law.invert(point);
}

template <class SourceT>
void format_batch(const poisson_format<SourceT>& format, const typename SourceT::output* in,
                  size_t slots, uint32_t* out) {
    format_batch(raw_format<SourceT, uint32_t>{}, in, slots, out);
    const bool has_estimates = run_if_simd(poisson_kernel{format.law, out, slots});
    for (size_t k = 0; k < slots; ++k) {
        if (!has_estimates || out[k] == poisson_kernel::undecided)
            out[k] =
                exact_count(format.law, detail::resize_fraction<uint64_t>(SourceT::raw(in[k])));
    }
}

// Fills the window. make(outputs, slots) writes the outputs of that many more slots, which is
// always a multiple of kTogether.
template <int kTogether = 1, class FormatT, class MakeT>
void fill_slots_on_cpu(const FormatT& format, window rest, MakeT make) {
    using value = typename FormatT::value_type;
    constexpr size_t inputs = FormatT::inputs;
    const detail::masked_exceptions traps_masked;
    alignas(64) typename FormatT::output outputs[batch_slots * inputs];
    alignas(64) value staged[batch_slots * FormatT::values];
    while (rest.bytes != 0) {
        const size_t slots = detail::at_most(
            rest.slots(kTogether * FormatT::slot_bytes) * kTogether, uint64_t{batch_slots});
        const size_t padded = (slots + tile - 1) / tile * tile;
        const size_t bytes =
            detail::at_most(slots * FormatT::slot_bytes - rest.skipped, rest.bytes);
        make(outputs, slots);
        std::fill(outputs + slots * inputs, outputs + padded * inputs, outputs[0]);
        const bool is_direct = bytes == padded * FormatT::slot_bytes &&
                               reinterpret_cast<std::uintptr_t>(rest.out) % alignof(value) == 0;
        format_batch(format, outputs, padded,
                     is_direct ? reinterpret_cast<value*>(rest.out) : staged);
        if (!is_direct)
            std::memcpy(rest.out, reinterpret_cast<char*>(staged) + rest.skipped, bytes);
        rest = {rest.out + bytes, rest.bytes - bytes};
    }
}

}  // namespace wavedice::compat::generators
