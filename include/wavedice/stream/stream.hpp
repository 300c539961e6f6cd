// Random numbers addressed by index, with no state.
#pragma once

#include "../engine/philox4x32.hpp"
#include "detail/reader.hpp"

namespace wavedice {

namespace detail {

// Some engines have fewer than 2^64 subsequences. One past the last gets a seed of its own if the
// caller chose it, but wraps if it is a hash from fold_in. So streams of those engines record
// which.
template <bool kHasFewSubsequences>
struct subsequence_origin {
    WAVEDICE_FN void mark_as_hashed() {}
};
template <>
struct subsequence_origin<true> {
    bool is_hashed;
    WAVEDICE_FN void mark_as_hashed() { is_hashed = true; }
};

template <class StreamT>
WAVEDICE_FN bool is_chosen_past_last_subsequence([[maybe_unused]] const StreamT& s) {
    using engine = typename StreamT::engine_type;
    if constexpr (has_few_subsequences<engine>) {
        return !s.is_hashed && s.subsequence > engine_traits<engine>::last_subsequence;
    } else {
        return false;
    }
}

}  // namespace detail

template <class EngineT>
class generator;

/// A place in an engine's sequence, as a plain value: it gives the same numbers every time.
template <class EngineT = philox4x32>
struct stream : detail::subsequence_origin<detail::has_few_subsequences<EngineT>> {
    static_assert(!detail::engine_traits<EngineT>::is_quasi_random,
                  "use sobol_stream for Sobol points");
    static_assert(detail::engine_traits<EngineT>::has_subsequences,
                  "a keyed engine has labels, not subsequences: use stream<>");
    using engine_type = EngineT;

    uint64_t seed;
    uint64_t subsequence;
    uint64_t offset;

    stream() = default;
    WAVEDICE_SEED_AND_SUBSEQUENCE_MUST_BE_INTEGERS(stream);
    WAVEDICE_FN constexpr explicit stream(uint64_t key, uint64_t sequence = 0, uint64_t start = 0)
        : stream::subsequence_origin(), seed(key), subsequence(sequence), offset(start) {}

    /// The engine at this place. Successive draws of a fixed-cost distribution from it give the
    /// values that `at` does.
    WAVEDICE_FN EngineT engine() const { return detail::seed_engine(*this, subsequence, offset); }

    /// A stream that is independent of this one, and of those of other labels.
    WAVEDICE_FN stream fold_in(uint64_t label) const {
        return derive(detail::hash_domain::fold_in, label);
    }
    WAVEDICE_ARGUMENT_MUST_BE_AN_INTEGER(fold_in);

    /// The stream past everything that the first n values of `source` use. Where that is beyond the
    /// subsequence or an offset of 2^64, it is an independent stream.
    template <class SourceT>
    WAVEDICE_FN stream after(const SourceT& /*source*/, uint64_t n) const {
        using address = detail::addressing<EngineT, SourceT>;
        const auto end = detail::position_after<address::outputs>(offset, address::groups_for(n));
        if (end.wraps != 0 || end.low > detail::engine_traits<EngineT>::last_offset)
            return derive(detail::hash_domain::overflow, n);
        return detail::with_offset(*this, end.low);
    }

    WAVEDICE_FN friend bool operator==(const stream& a, const stream& b) {
        return a.seed == b.seed && a.subsequence == b.subsequence && a.offset == b.offset &&
               detail::is_chosen_past_last_subsequence(a) ==
                   detail::is_chosen_past_last_subsequence(b);
    }
    WAVEDICE_FN friend bool operator!=(const stream& a, const stream& b) { return !(a == b); }

private:
    friend class generator<EngineT>;

    // The seed, subsequence, offset and label are 256 bits, which takes two blocks to hash.
    WAVEDICE_FN stream derive(detail::hash_domain domain, uint64_t label) const {
        using detail::join;
        const auto a = detail::keyed_hash(domain, seed, offset, subsequence);
        const auto b = detail::keyed_hash(domain, label, join(a[0], a[1]), join(a[2], a[3]), 1);
        stream derived(join(b[0], b[1]), join(b[2], b[3]));
        derived.mark_as_hashed();
        return derived;
    }
};

/// Values `first` to `first + kCount - 1`, for far fewer instructions than kCount calls.
template <int kCount, class EngineT, class SourceT>
WAVEDICE_FN auto at(const stream<EngineT>& s, const SourceT& source, uint64_t first) {
    using namespace detail;
    if constexpr (!source_traits<SourceT>::varies) check_parameters<checks_draws>(source);
    reader<stream<EngineT>, as_drawn<SourceT>, stream<EngineT>,
           may_leave_subsequence<EngineT, as_drawn<SourceT>>>
        values(s, source, first, first);
    return values.template take<kCount>();
}

/// Value `index` of a distribution on a stream. With per_element, the parameters are element
/// `index`'s.
template <class EngineT, class SourceT>
WAVEDICE_FN auto at(const stream<EngineT>& s, const SourceT& source, uint64_t index) {
    return at<1>(s, source, index)[0];
}

}  // namespace wavedice
