// A sequence gives successive values of a fixed-cost distribution, with take<kCount>(), from any
// index.
#pragma once

#include "../../distribution/fixed_cost.hpp"
#include "subsequence_guard.hpp"

namespace wavedice::detail {

// A word source over outputs that are already made: an array of them, or a pointer to them.
template <class WordT, class OutputsT>
struct replay {
    OutputsT outputs;
    int used = 0;

    WAVEDICE_FN static constexpr WordT(min)() { return 0; }
    WAVEDICE_FN static constexpr WordT(max)() { return ~WordT{0}; }
    WAVEDICE_FN WordT operator()() { return outputs[used++]; }
};

// kGroups groups of words of a counter-based engine. It makes whole blocks and then shifts them. If
// it seeked and then drew, a warp whose lanes start at different places in a block would diverge,
// and run two copies of the block function.
template <int kPerGroup, int kGroups, class StreamT>
WAVEDICE_FN auto counter_words(const StreamT& s, position start) {
    using engine_type = typename StreamT::engine_type;
    using word = typename engine_type::result_type;
    constexpr int block = engine_traits<engine_type>::block_size;
    constexpr int count = outputs_for<kPerGroup, engine_type> * kGroups;
    constexpr int whole = (count + block - 1) / block * block;
    const uint32_t phase = low(start.low % block);

    auto engine = engine_at(s, {start.low & ~uint64_t{block - 1}, start.wraps});
    auto head = engine.template next<whole>();
    WAVEDICE_UNROLL
    for (int i = 0; i < whole; ++i) head[i] = hidden_from_vectoriser(head[i]);
    auto outputs = slice<count>(head, 0);
    if (phase != 0) {
        array<word, block> tail{};
        if (phase + count > whole) {
            tail = engine.template next<block>();
            WAVEDICE_UNROLL
            for (int i = 0; i < block; ++i) tail[i] = hidden_from_vectoriser(tail[i]);
        }
        outputs = slice<count>(slice<count + block - 1>(concatenate(head, tail), 0), phase);
    }
    // If this is built before the branch it stays in scratch memory, and Clang 19 then vectorises
    // it wrongly.
    replay<word, array<word, count>> made{outputs};
    return next_words<kPerGroup, kGroups>(made);
}

// On a counter-based engine, each take() computes its own counter, so no engine state is kept.
template <class StreamT, class DistributionT, class GuardT>
class counter_sequence {
    using address = addressing<typename StreamT::engine_type, DistributionT>;

public:
    WAVEDICE_FN counter_sequence(const StreamT& s, const DistributionT& distribution,
                                 uint64_t index)
        : stream_(s), distribution_(distribution), index_(index) {}

    template <int kCount>
    WAVEDICE_FN auto take() {
        const uint64_t first = index_;
        const uint32_t phase = address::phase_of(first);
        index_ += kCount;
        if constexpr (kCount > 1 && address::values > 1) {
            if (phase == 0) return values_from<kCount>(first);
        }
        return slice<kCount>(values_from<kCount + address::values - 1>(first), phase);
    }

private:
    template <int kCount>
    WAVEDICE_FN auto values_from(uint64_t first) const {
        constexpr int groups = (kCount + address::values - 1) / address::values;
        const auto words =
            GuardT(stream_, first / address::values)
                .template replace_words<address::words>(counter_words<address::words, groups>(
                    stream_, address::group_of(stream_.offset, first)));
        return slice<kCount>(transform_groups(distribution_, words), 0);
    }

    StreamT stream_;
    DistributionT distribution_;
    uint64_t index_;
};

// On any other word source, the words come as they do in a user's loop.
template <class EngineT, class DistributionT, class GuardT = no_guard>
class drawn_sequence {
    using result = typename DistributionT::result_type;
    static constexpr int values = DistributionT::values_out;

public:
    // The engine is at the start of a group, and the first value is number `phase` of that group.
    WAVEDICE_FN drawn_sequence(const EngineT& engine, const DistributionT& distribution,
                               [[maybe_unused]] uint32_t phase, GuardT guard = GuardT(0, 0))
        : groups_{engine, distribution, guard}, cache_(zeroed<cache_type>()) {
        if constexpr (values > 1) {
            WAVEDICE_NO_UNROLL
            for (; phase > 0; --phase) take<1>();
        }
    }

    template <int kCount>
    WAVEDICE_FN array<result, kCount> take() {
        if constexpr (values > 1) {
            return cache_.template take_unchecked<kCount, group_maker&>(groups_);
        } else {
            return groups_(constant<kCount>{});
        }
    }

private:
    struct group_maker {
        EngineT engine;
        DistributionT distribution;
        GuardT guard;

        template <int kGroups>
        WAVEDICE_FN auto operator()(constant<kGroups> /*groups*/) {
            constexpr int words = DistributionT::words_in;
            return transform_groups(distribution, guard.template replace_words<words>(
                                                      next_words<words, kGroups>(engine)));
        }
    };
    using cache_type = conditional<(values > 1), cached_values<result, values>, bool>;

    group_maker groups_;
    cache_type cache_;
};

// The sequence from value `index` of a stream.
template <bool kHasGuard, class StreamT, class DistributionT>
WAVEDICE_FN auto sequence_of(const StreamT& s, const DistributionT& distribution, uint64_t index) {
    using engine = typename StreamT::engine_type;
    using address = addressing<engine, DistributionT>;
    using guard = conditional<kHasGuard, subsequence_guard<StreamT>, no_guard>;
    if constexpr (engine_traits<engine>::is_counter_based) {
        return counter_sequence<StreamT, DistributionT, guard>(s, distribution, index);
    } else {
        return drawn_sequence<engine, DistributionT, guard>(
            engine_at(s, address::group_of(s.offset, index)), distribution,
            address::phase_of(index), guard(s, index / address::values));
    }
}

// An engine that is already seeded, and stands at the start of the group that holds value `index`.
template <class EngineT>
struct seeded_origin {
    EngineT engine;
    uint64_t index;
};

// The same from such an engine, for a later value.
template <bool kHasGuard, class EngineT, class DistributionT>
WAVEDICE_FN auto sequence_of(seeded_origin<EngineT> origin, const DistributionT& distribution,
                             uint64_t index) {
    using address = addressing<EngineT, DistributionT>;
    const position distance =
        address::group_of(0, index - origin.index + address::phase_of(origin.index));
    origin.engine.discard(distance.low);
    discard_wraps(origin.engine, distance.wraps);
    return drawn_sequence<EngineT, DistributionT>(origin.engine, distribution,
                                                  address::phase_of(index));
}

// The same where a CPU fill has made the stream's words in advance, from the value's group on.
template <bool kHasGuard, class DistributionT>
WAVEDICE_FN auto sequence_of(const uint32_t* words, const DistributionT& distribution,
                             uint64_t index) {
    using engine = replay<uint32_t, const uint32_t*>;
    return drawn_sequence<engine, DistributionT>(
        {words}, distribution, addressing<engine, DistributionT>::phase_of(index));
}

}  // namespace wavedice::detail
