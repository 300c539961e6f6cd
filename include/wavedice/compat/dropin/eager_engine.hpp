// A counter-based engine that works in place on the fields of a vendor's state.
#pragma once

#include "../../detail/word_source.hpp"
#include "../../engine/detail/counter_engine.hpp"
#include "vectors.hpp"

namespace wavedice::compat {

// A native engine makes a block when it first needs it. The vendors' states give the same outputs,
// but always hold the block of their counter, and the position of the next output in it.
template <class NativeT, class KeyT>
class eager_engine;

template <class CipherT, class KeyT>
class eager_engine<detail::counter_engine<CipherT>, KeyT>
    : public detail::engine_base<eager_engine<detail::counter_engine<CipherT>, KeyT>> {
    using word = typename CipherT::word;
    static constexpr int words = CipherT::words;
    static constexpr int key_words = sizeof(KeyT) / sizeof(word);
    using block_vector = vector_for<word, words>;

public:
    using native = detail::counter_engine<CipherT>;
    using result_type = word;
    static constexpr bool has_batches = true;

    WAVEDICE_FN static constexpr word(min)() { return (native::min)(); }
    WAVEDICE_FN static constexpr word(max)() { return (native::max)(); }

    WAVEDICE_FN eager_engine(KeyT& key, block_vector& counter, block_vector& block,
                             unsigned& position)
        : key_(key), counter_(counter), block_(block), position_(position) {}

    WAVEDICE_FN operator native() const {
        const counter_type limbs = counter();
        typename native::state_type saved{{detail::low(seed()), detail::high(seed())}};
        WAVEDICE_UNROLL
        for (int i = 0; i < 2 * limb_count; ++i)
            saved[2 + i] = detail::low(limbs[i / 2] >> i % 2 * 32);
        saved[position_part] = position_;
        return native::from_state(saved);
    }

    // Word i of a key of n words is the seed shifted right by 64 i / n.
    WAVEDICE_FN void assign(native engine) {
        const uint64_t value = detail::word_at<uint64_t>(engine.state());
        array<word, key_words> key;
        WAVEDICE_UNROLL
        for (int i = 0; i < key_words; ++i) key[i] = static_cast<word>(value >> 64 / key_words * i);
        set_words(key_, key);
        move_to(engine);
    }
    WAVEDICE_FN uint64_t seed() const {
        const auto key = to_words(key_);
        return detail::join(detail::low(key[0]), detail::low(key[key_words / 2]));
    }

    WAVEDICE_FN word operator()() { return next<1>()[0]; }

    template <int kCount>
    WAVEDICE_FN array<word, kCount> next() {
        using detail::slice;
        if constexpr (kCount > words) {
            const auto first = next<words>();
            return detail::concatenate(first, next<kCount - words>());
        } else {
            // From this position on, the draw empties the block.
            constexpr uint32_t last_start = words - kCount;
            const uint32_t start = position_;
            const auto held = to_words(block_);
            if constexpr (kCount < words) {
                if (start < last_start) {
                    position_ = start + kCount;
                    return slice<kCount>(slice<words - 1>(held, 0), start);
                }
                position_ = kCount == 1 ? 0 : start - last_start;
            }
            next_block();
            const auto both = detail::concatenate(held, to_words(block_));
            return slice<kCount>(slice<2 * kCount - 1>(both, last_start), start - last_start);
        }
    }

    WAVEDICE_FN void discard(uint64_t n) {
        native engine = *this;
        engine.discard(n);
        move_to(engine);
    }
    WAVEDICE_FN void discard_subsequences(uint64_t n) {
        native engine = *this;
        engine.discard_subsequences(n);
        move_to(engine);
    }

private:
    // A native state is the seed, the counter and the position, in 32-bit parts.
    static constexpr int limb_count = words * detail::bit_width<word> / 64;
    static constexpr int position_part = 2 + 2 * limb_count;

    // The counter is read and written in 64-bit limbs. If it is split into words between draws,
    // compilers lose track of its range, and of carries that cannot happen. nvcc would make a
    // memcpy of a limb one byte at a time.
    using counter_type = array<uint64_t, limb_count>;
    struct WAVEDICE_MAY_ALIAS stored_limb {
        uint64_t bits;
    };

    WAVEDICE_FN static uint64_t in_memory_order(uint64_t limb) {
        return detail::is_little_endian || sizeof(word) == 8 ? limb : limb << 32 | limb >> 32;
    }
    WAVEDICE_FN stored_limb* stored_limbs() const {
        return reinterpret_cast<stored_limb*>(&counter_);
    }

    WAVEDICE_FN counter_type counter() const {
        counter_type limbs;
        WAVEDICE_UNROLL
        for (int i = 0; i < limb_count; ++i) limbs[i] = in_memory_order(stored_limbs()[i].bits);
        return limbs;
    }
    WAVEDICE_FN void set_counter(counter_type limbs) {
        WAVEDICE_UNROLL
        for (int i = 0; i < limb_count; ++i) stored_limbs()[i].bits = in_memory_order(limbs[i]);
        constexpr int per_limb = words / limb_count;
        array<word, words> parts;
        WAVEDICE_UNROLL
        for (int i = 0; i < words; ++i)
            parts[i] = static_cast<word>(limbs[i / per_limb] >> i % per_limb * 32);
        auto block = CipherT::block(parts, seed());
        WAVEDICE_UNROLL
        for (int i = 0; i < words; ++i) block[i] = detail::opaque(block[i]);
        set_words(block_, block);
    }

    WAVEDICE_FN void move_to(native engine) {
        const auto saved = engine.state();
        counter_type limbs;
        WAVEDICE_UNROLL
        for (int i = 0; i < limb_count; ++i) limbs[i] = detail::word_at<uint64_t>(saved, 2 + 2 * i);
        set_counter(limbs);
        position_ = saved[position_part];
    }

    WAVEDICE_FN void next_block() {
        counter_type limbs = counter();
        detail::increment_limbs<detail::carry_test::before>(limbs);
        set_counter(limbs);
    }

    KeyT& key_;
    block_vector& counter_;
    block_vector& block_;
    unsigned& position_;
};

}  // namespace wavedice::compat
