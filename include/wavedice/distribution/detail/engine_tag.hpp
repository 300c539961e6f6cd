// The cache tag of any engine. Ours have their own. For another engine, it is made from what the
// engine will output next if that can be read from a copy, and otherwise from the engine's bytes.
#pragma once

#include "../../detail/cache_tag.hpp"
#include "../../detail/word_source.hpp"

namespace wavedice::detail {

// What the standard requires of a random number engine, and not of a bit generator. The copies of
// such an engine share no state. An adapter that points to an engine has no constructor from a
// seed.
template <class EngineT>
using value_semantics_of = decltype(EngineT(1U), EngineT(declval<const EngineT&>()).discard(1),
                                    declval<const EngineT&>() == declval<const EngineT&>());

template <int kCount, class EngineT>
WAVEDICE_FN array<uint32_t, kCount> peek_outputs(EngineT copy) {
    return collect<kCount>([&](int /*i*/) { return resize_fraction<uint32_t>(next_output(copy)); });
}

// With 31-bit outputs, a word takes two, and a pair of words three.
template <class EngineT>
inline constexpr int peeked_output_count =
    max_cache_gap + (engine_traits<EngineT>::bits == 31 ? 3 : 2);

// Padding has no value until it is read from memory, which a volatile access forces.
template <class EngineT>
WAVEDICE_FN cache_tag hash_engine_bytes(const EngineT& engine) {
    using byte = conditional<__has_unique_object_representations(EngineT), const unsigned char,
                             const volatile unsigned char>;
    constexpr int byte_count = __is_empty(EngineT) ? 0 : int{sizeof(EngineT)};
    byte* bytes = reinterpret_cast<byte*>(&engine);
    cache_tag tag{};
    for (int first = 0; first < byte_count; first += 20) {
        WAVEDICE_UNROLL
        for (int i = 0; i < 20; ++i) {
            if (i % 4 == 0) tag[i / 4] *= 0x9E3779B9U;
            if (first + i < byte_count) tag[i / 4] += uint32_t{bytes[first + i]} << i % 4 * 8;
        }
    }
    return tag;
}

template <class EngineT>
WAVEDICE_FN cache_tag get_cache_tag(const EngineT& engine) {
    if constexpr (engine_traits<EngineT>::has_cache_tag) {
        return engine.get_cache_tag();
    } else if constexpr (is_detected<value_semantics_of, EngineT>) {
        const auto outputs = peek_outputs<peeked_output_count<EngineT>>(engine);
        return slice<5>(concatenate(outputs, array<uint32_t, 1>{}), 0);
    } else {
        return hash_engine_bytes(engine);
    }
}

template <class EngineT>
WAVEDICE_FN bool continues_from(const EngineT& engine, cache_tag tag) {
    if constexpr (engine_traits<EngineT>::has_cache_tag) {
        return engine.continues_from(tag);
    } else if constexpr (is_detected<value_semantics_of, EngineT>) {
        constexpr int gap_count = peeked_output_count<EngineT> - 1;
        const auto outputs = peek_outputs<2>(engine);
        return has_tagged_pair({{outputs[0], outputs[1]}}, slice<gap_count>(tag, 0),
                               slice<gap_count>(tag, 1));
    } else {
        return hash_engine_bytes(engine) == tag;
    }
}

}  // namespace wavedice::detail
