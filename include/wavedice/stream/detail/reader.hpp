// Defines the values of a source on a stream, for `at` and for every fill.
#pragma once

#include "child_engine.hpp"
#include "sequence.hpp"

namespace wavedice::detail {

// A distribution whose every value is the raw words of its group. With it, a sequence finds the
// words for values whose parameters differ, or that may be rejected.
template <int kWords, int kValues>
struct group_words : fixed_cost_distribution<group_words<kWords, kValues>, array<uint32_t, kWords>,
                                             kWords, kValues> {
    WAVEDICE_FN static auto transform(array<uint32_t, kWords> words) {
        return collect<kValues>([&](int /*i*/) { return words; });
    }
};

// Gives successive values with take<kCount>(). The first is value `index` of the stream, with the
// parameters of `element`. `origin` is where the words come from: see sequence_of. A fill is
// refused if it would leave its subsequence, but for a stream in device memory only the kernel can
// tell, so the short subsequences always have a guard.
template <class StreamT, class SourceT, class OriginT = StreamT,
          bool kHasGuard = is_same<OriginT, StreamT> &&
                           (engine_traits<typename StreamT::engine_type>::subsequence_bits < 64)>
class reader {
    using traits = traits_of<SourceT>;
    using address = addressing<typename StreamT::engine_type, SourceT>;

    // If all values share their parameters, each group is transformed only once. Long code runs in
    // a loop instead, over words that are made all at once, so that no part of a block is wasted.
    static constexpr bool shares_transforms = traits::usage == word_use::fixed_cost &&
                                              !source_traits<SourceT>::varies &&
                                              !traits::has_long_code;

    WAVEDICE_FN static auto start([[maybe_unused]] const OriginT& origin,
                                  [[maybe_unused]] const SourceT& source,
                                  [[maybe_unused]] uint64_t index) {
        if constexpr (shares_transforms) {
            return sequence_of<kHasGuard>(origin, source, index);
        } else if constexpr (address::words != 0) {
            return sequence_of<kHasGuard>(origin, group_words<address::words, address::values>(),
                                          index);
        } else {
            return list<>();
        }
    }

public:
    WAVEDICE_FN reader(const StreamT& s, const SourceT& source, uint64_t index, uint64_t element,
                       const OriginT& origin)
        : sequence_(start(origin, source, index)),
          stream_(s),
          source_(source),
          index_(index),
          element_(element) {}
    WAVEDICE_FN reader(const StreamT& s, const SourceT& source, uint64_t index, uint64_t element)
        : reader(s, source, index, element, s) {}

    template <int kCount>
    WAVEDICE_FN auto take() {
        if constexpr (shares_transforms) {
            return sequence_.template take<kCount>();
        } else {
            const auto values = next_values<kCount>();
            index_ += kCount;
            element_ += kCount;
            return values;
        }
    }

private:
    template <int kCount>
    WAVEDICE_FN auto next_values() {
        [[maybe_unused]] constexpr bool is_rolled = traits::has_long_code && kCount > 1;
        if constexpr (traits::usage == word_use::fixed_cost) {
            auto words = sequence_.template take<kCount>();
            return collect<kCount, is_rolled>([&](int i) WAVEDICE_INLINE_LAMBDA {
                const auto k = static_cast<uint32_t>(i);
                return slice<1>(transform_groups(distribution(k), pop_front(words)),
                                address::phase_of(index_ + k))[0];
            });
        } else if constexpr (traits::usage == word_use::first_try) {
            return from_first_tries(sequence_.template take<kCount>());
        } else {
            return collect<kCount, is_rolled>([&](int i) WAVEDICE_INLINE_LAMBDA {
                return from_child_stream(static_cast<uint32_t>(i));
            });
        }
    }

    // Rejections are rare, so there is one test for the whole batch, and one copy of the code to
    // retry.
    template <class WordsT, int kCount>
    WAVEDICE_FN auto from_first_tries(array<WordsT, kCount> words) const {
        using result = typename distribution_of<SourceT>::result_type;
        array<result, kCount> values;
        array<bool, kCount> is_accepted;
        bool all_accepted = true;
        WAVEDICE_UNROLL
        for (int i = 0; i < kCount; ++i) {
            const auto proposal = distribution(static_cast<uint32_t>(i)).first_try(words[i]);
            values[i] = static_cast<result>(proposal.value);
            is_accepted[i] = proposal.is_final;
            all_accepted &= is_accepted[i];
        }
        if (!all_accepted) {
            values = collect<kCount, true>([&](int i) WAVEDICE_INLINE_LAMBDA {
                const auto k = static_cast<uint32_t>(i);
                return slice<1>(is_accepted, k)[0] ? slice<1>(values, k)[0] : from_child_stream(k);
            });
        }
        return values;
    }

    WAVEDICE_FN auto from_child_stream(uint32_t k) const {
        child_engine child(child_key_of<SourceT>(stream_, index_ + k));
        auto functor = distribution(k);
        if constexpr (traits::has_reset) functor.reset();
        return functor(child);
    }

    WAVEDICE_FN decltype(auto) distribution(uint32_t k) const {
        if constexpr (checks_elements)
            check_parameters<true>(source_traits<SourceT>::at(source_, element_ + k));
        return source_traits<SourceT>::at(source_, element_ + k);
    }

    decltype(start(declval<OriginT>(), declval<SourceT>(), 0)) sequence_;
    StreamT stream_;
    held<SourceT> source_;
    uint64_t index_;
    uint64_t element_;
};

}  // namespace wavedice::detail
