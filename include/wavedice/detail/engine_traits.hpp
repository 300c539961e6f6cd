// A word source is anything that a distribution can draw from: one of our engines, a user's, or the
// SIMD engine of a CPU fill. engine_traits is all that the library knows about one.
#pragma once

#include "platform/type_traits.hpp"

namespace wavedice::detail {

// The base of our own engines. An engine overrides a default by declaring a member of the same
// name. Other engines need only min(), max() and operator(), and get these defaults.
template <class EngineT>
struct engine_base {
    using wavedice_self = EngineT;

    // The type of a 32-bit word: a SIMD vector if the engine stands for several streams at once.
    using word_type = uint32_t;

    // Whether next<kCount>() returns kCount outputs, for fewer instructions than kCount calls.
    static constexpr bool has_batches = false;

    // The outputs in a block of a counter-based engine. Otherwise 0.
    static constexpr int block_size = 0;

    // Whether the engine has get_cache_tag() and continues_from(tag): see cache_tag.hpp.
    static constexpr bool has_cache_tag = false;
    // Whether a draw with invalid parameters stops an unoptimised build. The library's own word
    // sources serve per_element and fills, where it gives the invalid result.
    static constexpr bool checks_parameters = true;

    // Whether the constructor takes (seed, subsequence, offset), as a stream needs.
    static constexpr bool has_subsequences = true;

    // Whether a quasi-random engine's outputs are the coordinates of one point, and not one
    // coordinate of successive points.
    static constexpr bool walks_dimensions = false;

    // Names the algorithm in saved states and in the keys of child streams. Never change one.
    static constexpr uint32_t identity = 0;

    // The log2 of the outputs in a subsequence, up to 96, and the last subsequence that the period
    // has room for.
    static constexpr int subsequence_bits = 96;
    static constexpr uint64_t last_subsequence = ~uint64_t{0};
};

template <class EngineT>
using quasi_random_flag_of = constant<EngineT::is_quasi_random ? 1 : 0>;

template <class EngineT>
using output_range_of = decltype(declval<EngineT&>()() + (EngineT::max)() - (EngineT::min)());
template <class EngineT>
inline constexpr bool is_engine =
    is_detected<output_range_of, EngineT> || is_detected<self_of, EngineT>;

// Gives its range to a type that is not an engine, so that next_output reports the only error.
struct full_word_range {
    WAVEDICE_FN static constexpr uint32_t(min)() { return 0; }
    WAVEDICE_FN static constexpr uint32_t(max)() { return 0xffffffff; }
};

template <class EngineT>
struct engine_traits {
private:
    using declared = conditional<is_detected<self_of, EngineT>, EngineT, engine_base<void>>;
    using range = conditional<is_engine<EngineT>, EngineT, full_word_range>;

public:
    // The range decides an engine's width, not its result type: std::mt19937 returns 32 bits in 64.
    static constexpr uint64_t least = (range::min)();
    static constexpr uint64_t span = (range::max)() - (range::min)();
    using output = conditional<(span > 0xffffffff), uint64_t, uint32_t>;
    static constexpr int bits = span > 0x7fffffff ? bit_width<output> : 31;  // 31 for MRG31k3p

    static constexpr bool is_quasi_random =
        detected_or<constant<0>, quasi_random_flag_of, EngineT>::value != 0;

    using word = typename declared::word_type;
    static constexpr bool has_batches = declared::has_batches && is_exactly_self<EngineT>;
    static constexpr bool has_cache_tag = declared::has_cache_tag;
    static constexpr bool checks_parameters = declared::checks_parameters;
    static constexpr bool has_subsequences = declared::has_subsequences;
    static constexpr bool walks_dimensions = declared::walks_dimensions;
    static constexpr int block_size = is_exactly_self<EngineT> ? declared::block_size : 0;
    static constexpr bool is_counter_based = block_size != 0;
    static constexpr uint32_t identity = declared::identity;
    static constexpr int subsequence_bits = declared::subsequence_bits;
    static constexpr uint64_t last_offset = ~uint64_t{0} >>
                                            (subsequence_bits < 64 ? 64 - subsequence_bits : 0);
    static constexpr uint64_t last_subsequence = declared::last_subsequence;
};

}  // namespace wavedice::detail
