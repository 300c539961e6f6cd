// One thread's share of a CPU fill. It makes a batch of words and then transforms it. Both steps
// use SIMD where the engine and the distribution allow.
#pragma once

#include "../../detail/platform/standard_library.hpp"
#include "../../detail/simd/masked_exceptions.hpp"
#include "../../distribution/uniform_real.hpp"
#include "simd_values.hpp"

namespace wavedice::detail {

template <class DistributionT>
inline constexpr bool is_raw_words = false;
template <class UIntT>
inline constexpr bool is_raw_words<bits_distribution<UIntT>> = is_little_endian;

// A uniform is so cheap that a second pass over its words would be much of the cost. So the
// engine's kernel converts them, and writes straight to the output.
template <class DistributionT, class ValueT>
inline constexpr bool is_plain_uniform = false;
template <class ValueT, class IntervalT>
inline constexpr bool is_plain_uniform<uniform_real_distribution<ValueT, IntervalT>, ValueT> =
    is_one_of<ValueT, float, double>;

// Adjacent elements, the first of which gets value `index` with the parameters of `element`.
template <class ValueT>
struct output_span {
    uint64_t index;
    uint64_t element;
    ValueT* out;
    size_t size;

    output_span take(size_t count) {
        const output_span front{index, element, out, count};
        index += count;
        element += count;
        out += count;
        size -= count;
        return front;
    }
};

template <class EngineT, class SourceT, class ValueT>
struct batch_writer {
    using span = output_span<ValueT>;

    const stream<EngineT>& from;
    const SourceT& source;
    instruction_set instructions;
    bool exceeds_cache;  // the output is too large for any cache

    void operator()(span rest) const {
        [[maybe_unused]] conditional<runs_in_simd<SourceT>, masked_exceptions, bool> traps_masked{};
        word_batches<EngineT, address::words> batches(
            from, address::group_of(from.offset, rest.index), instructions);
        batch_buffer buffer;
        while (rest.size > 0) {
            const size_t phase = address::phase_of(rest.index);
            if constexpr (copies_words || is_plain_uniform<SourceT, ValueT>) {
                if (phase == 0)
                    rest.take(batches.write_with_simd(destination(rest.out, exceeds_cache),
                                                      rest.size / values * words, finish()) /
                              words * values);
                if (rest.size == 0) break;
            }
            const span batch = rest.take(
                at_most(rest.size, batch_words / at_least(words, size_t{1}) * values - phase));
            write(batch, batches.next(address::groups_for(phase + batch.size), buffer));
        }
        if (exceeds_cache) fence_non_temporal_stores();
    }

private:
    using address = addressing<EngineT, SourceT>;
    static constexpr size_t words = address::words;
    static constexpr size_t values = address::values;
    static constexpr bool copies_words = is_raw_words<SourceT> && is_unsigned_integer<ValueT> &&
                                         sizeof(ValueT) * values == sizeof(uint32_t) * words;
    static_assert(words <= batch_words);

    WAVEDICE_HOST_FN auto finish() const {
        if constexpr (copies_words) {
            return keep_words();
        } else {
            return make_uniforms<SourceT>{source};
        }
    }

    // `in` starts with the words of the group that holds the first value.
    WAVEDICE_HOST_FN void write(span batch, uint32_t* in) const {
        const size_t phase = address::phase_of(batch.index);
        if constexpr (copies_words) {
            std::memcpy(batch.out, reinterpret_cast<const char*>(in) + phase * sizeof(ValueT),
                        batch.size * sizeof(ValueT));
            return;
        } else if constexpr (runs_in_simd<SourceT>) {
            if (instructions != instruction_set::scalar && batch.size > 4) {
                if (phase != 0) {
                    write_one_by_one(batch.take(at_most(values - phase, batch.size)), in);
                    in += words;
                }
                deferred_values deferred;
                run_with_simd(
                    instructions,
                    value_kernel<SourceT, ValueT>{
                        &source, in, child_key_of<SourceT>(from, batch.index), batch.element,
                        destination(batch.out, exceeds_cache), batch.size, &deferred});
                for (size_t i = 0; i < deferred.count; ++i) {
                    const size_t k = deferred.places[i];
                    write_one_by_one({batch.index + k, batch.element + k, batch.out + k, 1},
                                     in + k * words);
                }
                return;
            }
        }
        write_one_by_one(batch, in);
    }

    void write_one_by_one(span batch, const uint32_t* in) const {
        reader<stream<EngineT>, SourceT, const uint32_t*> next(from, source, batch.index,
                                                               batch.element, in);
        auto* out = reinterpret_cast<element<ValueT>*>(batch.out);
        for (size_t k = 0; k < batch.size; ++k)
            out[k] = to_element<ValueT>(next.template take<1>()[0]);
    }
};

}  // namespace wavedice::detail
