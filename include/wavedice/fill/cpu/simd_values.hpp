// Runs a distribution with SIMD for a CPU fill, if it has a simd_type.
#pragma once

#include "../../detail/platform/standard_library.hpp"
#include "../../stream/per_element.hpp"
#include "../element.hpp"
#include "word_batches.hpp"

namespace wavedice::detail {

template <class SourceT>
inline constexpr bool runs_in_simd = !is_same<typename traits_of<SourceT>::simd_type, void>;
template <class DistributionT, class... ArgumentsT>
inline constexpr bool runs_in_simd<element_wise<DistributionT, ArgumentsT...>> = false;
template <class DistributionT, class EntryT>
inline constexpr bool runs_in_simd<element_wise<DistributionT, EntryT*>> =
    distribution_traits<DistributionT>::has_simd_parameter;

// The first n entries of a tensor of parameters. Lanes past them are 0.
template <class RealT, class ShapeT, class EntryT>
WAVEDICE_SIMD_FN auto load_parameters(const EntryT* tensor, size_t n) {
    constexpr size_t count = size_t{ShapeT::count} * ShapeT::parts;
    using reals = lanes<RealT, ShapeT>;
    element<EntryT> padded[count];
    if (n < count) {
        std::memset(padded, 0, sizeof(padded));
        tensor = static_cast<const EntryT*>(std::memcpy(padded, tensor, n * sizeof(EntryT)));
    }
    if constexpr (is_same<EntryT, RealT>) {
        return split_real<reals>{reals::load(tensor), 0};
    } else {
        RealT rounded[count];
        RealT residual[count];
        for (size_t i = 0; i < count; ++i) {
            const auto entry = static_cast<double>(widen(tensor[i]));
            rounded[i] = static_cast<RealT>(entry);
            residual[i] = static_cast<RealT>(entry - double{as_rounded(rounded[i])});
        }
        return split_real<reals>{reals::load(rounded), reals::load(residual)};
    }
}

// The values of a batch that were not final, and that scalar code must make again.
struct deferred_values {
    size_t count = 0;
    uint16_t places[batch_words];
};

// Writes n values, the first of which starts a group.
template <class SourceT, class ValueT>
struct value_kernel {
    const SourceT* source;
    uint32_t* words;  // with slack_words of room after them
    child_key children;
    uint64_t first_element;
    destination out;
    size_t n;
    deferred_values* deferred;

    // Four independent vectors hide instruction latency. With AVX-512, one vector is faster for a
    // short fill, but long code is not worth compiling twice.
    template <class SetT>
    WAVEDICE_SIMD_FN void run() const {
        if constexpr (SetT::bytes == 64 && !traits::has_long_code) {
            if (n <= 64) return write<SetT, 1>();
        }
        write<SetT, 4>();
    }

    template <class SetT, int kParts>
    WAVEDICE_SIMD_FN void write() const {
        using shape = full_shape<typename traits::simd_type, SetT, kParts>;
        constexpr size_t count = size_t{shape::count} * shape::parts;
        static_assert(count * words_in <= slack_words);
        value_kernel own = *this;  // a copy, which the stores cannot alias
        const SourceT functor = *source;
        alignas(64) element<ValueT> last[count * values_out];
        const size_t rest = own.n % (count * values_out);
        if (rest != 0) {
            const lanes<typename traits::simd_type, shape> zeros = 0;
            uint32_t* end = own.words + (own.n + values_out - 1) / values_out * words_in;
            for (size_t i = 0; i < count * words_in; i += sizeof(zeros) / 4) zeros.store(end + i);
        }
        for (size_t k = 0; k < own.n; k += count * values_out, own.words += count * words_in) {
            const destination to =
                k + count * values_out <= own.n ? own.out + k * sizeof(ValueT) : destination(last);
            if constexpr (source_traits<SourceT>::varies) {
                using real_type =
                    conditional<sizeof(typename traits::simd_type) == 4, float, double>;
                const auto parameters = load_parameters<real_type, shape>(
                    functor.arguments.first + own.first_element + k, own.n - k);
                own.store_or_defer(
                    distribution_of<SourceT>::transform_fast(load<shape>(own.words), parameters), k,
                    to);
            } else if constexpr (traits::usage == word_use::rejecting) {
                child_lanes<shape> engine(own.children);
                own.children.first += count;
                store(functor.sample(engine), to);
                own.defer(k, engine.rejected);
            } else if constexpr (traits::usage == word_use::first_try) {
                own.store_or_defer(functor.first_try(load<shape>(own.words)), k, to);
            } else if constexpr (traits::has_fast_path) {
                own.store_or_defer(functor.transform_fast(load<shape>(own.words)), k, to);
            } else if constexpr (values_out == 1) {
                store(functor.transform(load<shape>(own.words))[0], to);
            } else {
                static_assert(values_out == 2);
                const auto pair = functor.transform(load<shape>(own.words));
                using values = typename decltype(pair)::value_type;
                store(values::template shuffle<interleave<0>>(pair[0], pair[1]), to);
                store(values::template shuffle<interleave<1>>(pair[0], pair[1]),
                      to + shape::count * sizeof(ValueT));
            }
        }
        if (rest != 0)
            std::memcpy(own.out.bytes + (own.n - rest) * sizeof(ValueT), last,
                        rest * sizeof(ValueT));
    }

private:
    using traits = traits_of<SourceT>;
    using result = typename distribution_of<SourceT>::result_type;
    static constexpr int words_in = traits::words_in;
    static constexpr size_t values_out = traits::values_out;

    // Loads one group for each lane. Element i of the result has word i of each.
    template <class ShapeT>
    WAVEDICE_SIMD_FN static auto load(const uint32_t* from) {
        using whole = lanes<word_for<typename traits::simd_type>, ShapeT>;
        constexpr int width = words_in_one<typename traits::simd_type>;
        constexpr size_t bytes = ShapeT::set::bytes;
        constexpr size_t vectors = words_in / width;
        array<whole, vectors> in;
        WAVEDICE_UNROLL
        for (size_t i = 0; i < vectors; ++i)
            in[i] = whole::load(from + i * bytes / 4, vectors * bytes);
        in = deinterleave(in);
        if constexpr (width == 1) {
            return in;
        } else {
            array<padded_words<ShapeT>, words_in> halves;
            WAVEDICE_UNROLL
            for (int i = 0; i < words_in; ++i)
                halves[i] = i % 2 == 0 ? low(in[i / 2]) : high(in[i / 2]);
            return halves;
        }
    }

    template <class OtherT, class ShapeT>
    WAVEDICE_SIMD_FN static void store(const lanes<OtherT, ShapeT>& values, destination to) {
        using bits = unsigned_like<ValueT>;
        constexpr size_t stride = ShapeT::count * values_out * sizeof(ValueT);
        if constexpr (std::is_same_v<OtherT, bool> && sizeof(ValueT) == sizeof(bits)) {
            (lanes<bits, ShapeT>(values.bits) & bit_cast<bits>(to_element<ValueT>(true)))
                .store(to, stride);
        } else if constexpr (same_bits<result, ValueT> && is_integer<ValueT>) {
            lanes<ValueT, ShapeT>(values).store(to, stride);
        } else if constexpr (same_bits<result, ValueT>) {
            values.store(to, stride);
        } else {
            for (int part = 0; part < ShapeT::parts; ++part, to = to + stride) {
                auto* elements = reinterpret_cast<element<ValueT>*>(to.bytes);
                for (int i = 0; i < ShapeT::count; ++i) {
                    if constexpr (is_narrow_float<result>) {
                        elements[i] =
                            to_element<ValueT>(bit_cast<result>(values[part * ShapeT::count + i]));
                    } else {
                        elements[i] = to_element<ValueT>(
                            static_cast<result>(values[part * ShapeT::count + i]));
                    }
                }
            }
        }
    }

    template <class LanesT>
    WAVEDICE_SIMD_FN void store_or_defer(const tentative<LanesT>& values, size_t first,
                                         destination to) const {
        store(values.value, to);
        defer(first, !values.is_final);
    }

    template <class ShapeT>
    WAVEDICE_SIMD_FN void defer(size_t first, const lanes<bool, ShapeT>& is_deferred) const {
        if (!any_of(is_deferred)) return;
        is_deferred.for_each([&](int lane) {
            const size_t k = first + static_cast<size_t>(lane);
            if (k < n) deferred->places[deferred->count++] = static_cast<uint16_t>(k);
        });
    }
};

}  // namespace wavedice::detail
