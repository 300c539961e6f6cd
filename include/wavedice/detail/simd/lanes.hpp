// Host code: lanes<ValueT, ShapeT> is a SIMD vector that the library's arithmetic takes in place of
// a scalar. Each lane gets the same bits as the scalar would.
#pragma once

#include "../array.hpp"
#include "../math/real.hpp"
#include "../platform/standard_library.hpp"
#include "instruction_sets.hpp"

namespace wavedice::detail {

// A value is kParts vectors of kCount lanes each. The parts are independent of each other, so the
// processor can overlap their instructions and hide each one's latency.
template <class SetT, int kCount, int kParts>
struct lane_shape {
    using set = SetT;
    static constexpr int count = kCount;
    static constexpr int parts = kParts;
    using doubled = lane_shape<SetT, 2 * kCount, kParts>;
    using halved = lane_shape<SetT, kCount / 2, kParts>;
};

// The shape in which each vector of ValueT fills a register.
template <class ValueT, class SetT, int kParts>
using full_shape = lane_shape<SetT, SetT::bytes / int{sizeof(ValueT)}, kParts>;

// The unsigned integer of a ValueT's size, if that is at most 8.
template <class ValueT>
using unsigned_like = conditional<sizeof(ValueT) == 1, uint8_t,
                                  conditional<sizeof(ValueT) == 2, uint16_t, word_for<ValueT>>>;

// Where vectors are stored. A non-temporal store bypasses the cache, which saves reading each line
// before it is overwritten. It is used only for a large output that is aligned to a cache line.
struct destination {
    static constexpr size_t line_bytes = 64;

    char* bytes;
    bool non_temporal;

    WAVEDICE_SIMD_FN explicit destination(void* place, bool exceeds_cache = false)
        : bytes(static_cast<char*>(place)),
          non_temporal(exceeds_cache && reinterpret_cast<uintptr_t>(place) % line_bytes == 0) {}

    // To keep the alignment, the distance must be a whole number of vectors.
    WAVEDICE_SIMD_FN destination operator+(size_t distance) const {
        destination moved = *this;
        moved.bytes += distance;
        return moved;
    }

    // Prefetches the next kBytes, and returns the place after them.
    template <size_t kBytes>
    WAVEDICE_SIMD_FN destination prefetch() const {
        WAVEDICE_UNROLL
        for (size_t line = 0; line < kBytes; line += line_bytes) prefetch_line(bytes + line);
        return *this + kBytes;
    }
};

// Runs the statement with i set to each part. A loop would be shorter, but a compiler takes far
// longer to unroll a loop for every operation than to read four statements.
#define WAVEDICE_IN_PART(part, ...)         \
    if constexpr ((part) < ShapeT::parts) { \
        constexpr int i = part;             \
        __VA_ARGS__;                        \
    }
#define WAVEDICE_EACH_PART(...)      \
    WAVEDICE_IN_PART(0, __VA_ARGS__) \
    WAVEDICE_IN_PART(1, __VA_ARGS__) \
    WAVEDICE_IN_PART(2, __VA_ARGS__) \
    WAVEDICE_IN_PART(3, __VA_ARGS__) static_assert(ShapeT::parts <= 4)

template <class ValueT, class ShapeT>
struct lanes {
    using set = typename ShapeT::set;
    using mask = lanes<bool, ShapeT>;

    // Unaligned, so that every function passes it in memory, whatever its target.
    using vector = typename vector_of<ValueT, ShapeT::count>::type;
    vector v[size_t{ShapeT::parts}];

    lanes() = default;
    template <class ScalarT, class = std::enable_if_t<std::is_arithmetic_v<ScalarT>>>
    WAVEDICE_SIMD_FN lanes(ScalarT x) {
        WAVEDICE_EACH_PART(set::template broadcast<ShapeT::count>(data(i), static_cast<ValueT>(x)));
    }

    // Only AVX-512 converts 64-bit integers to doubles, so AVX2 converts each half; ours have 53
    // bits, so that is exact. GCC makes good code for a narrowing only if it halves the width.
    template <class OtherT>
    WAVEDICE_SIMD_FN explicit lanes(const lanes<OtherT, ShapeT>& other) {
        constexpr bool is_double = std::is_same_v<ValueT, double>;
        if constexpr (is_double && std::is_same_v<OtherT, int64_t> && set::bytes == 32) {
            const lanes<uint64_t, ShapeT> whole(other);
            *this = fma(lanes(high(whole)), 0x1p32, lanes(low(whole)));
        } else if constexpr (is_double && std::is_same_v<OtherT, int32_t>) {
            WAVEDICE_EACH_PART(set::to_doubles(data(i), other.data(i)));
        } else if constexpr (sizeof(OtherT) > 2 * sizeof(ValueT)) {
            *this =
                lanes(lanes<conditional<sizeof(OtherT) == 8, uint32_t, uint16_t>, ShapeT>(other));
        } else {
            WAVEDICE_EACH_PART(set::template convert<ShapeT::count>(data(i), other.data(i)));
        }
    }

#define WAVEDICE_LANE_OPERATOR(op, Right, right)                                \
    WAVEDICE_SIMD_FN friend lanes operator op(const lanes& a, const Right& b) { \
        lanes result;                                                           \
        WAVEDICE_EACH_PART(result.v[i] = a.v[i] op right);                      \
        return result;                                                          \
    }
    WAVEDICE_LANE_OPERATOR(+, lanes, b.v[i])
    WAVEDICE_LANE_OPERATOR(-, lanes, b.v[i])
    WAVEDICE_LANE_OPERATOR(*, lanes, b.v[i])
    WAVEDICE_LANE_OPERATOR(/, lanes, b.v[i])
    WAVEDICE_LANE_OPERATOR(&, lanes, b.v[i])
    WAVEDICE_LANE_OPERATOR(|, lanes, b.v[i])
    WAVEDICE_LANE_OPERATOR(^, lanes, b.v[i])
    WAVEDICE_LANE_OPERATOR(<<, int, b)
    WAVEDICE_LANE_OPERATOR(>>, int, b)
#undef WAVEDICE_LANE_OPERATOR

    WAVEDICE_SIMD_FN lanes operator~() const { return *this ^ ~ValueT{0}; }
    WAVEDICE_SIMD_FN lanes operator-() const {
        lanes result;
        WAVEDICE_EACH_PART(result.v[i] = -v[i]);
        return result;
    }
    WAVEDICE_SIMD_FN friend lanes absolute(const lanes& x) {
        return bit_cast<lanes>(bits_of(x) & ~top_bit<word_for<ValueT>>);
    }

    WAVEDICE_SIMD_FN friend mask operator<(const lanes& a, const lanes& b) {
        return mask::template less<false>(a, b);
    }
    WAVEDICE_SIMD_FN friend mask operator>(const lanes& a, const lanes& b) { return b < a; }
    WAVEDICE_SIMD_FN friend mask operator>=(const lanes& a, const lanes& b) {
        return mask::template less<true>(b, a);
    }
    WAVEDICE_SIMD_FN friend lanes select(const mask& condition, const lanes& a, const lanes& b) {
        const word_for<lanes> all(condition.bits);
        return bit_cast<lanes>((bits_of(a) & all) | (bits_of(b) & ~all));
    }

#define WAVEDICE_LANE_FUNCTION(name, parameters, operation, ...)         \
    WAVEDICE_SIMD_FN friend lanes name parameters {                      \
        lanes result;                                                    \
        WAVEDICE_EACH_PART(set::operation(result.data(i), __VA_ARGS__)); \
        return result;                                                   \
    }
    WAVEDICE_LANE_FUNCTION(fma, (const lanes& a, const lanes& b, const lanes& c), fma, a.data(i),
                           b.data(i), c.data(i))
    WAVEDICE_LANE_FUNCTION(at_most, (const lanes& a, const lanes& b), lesser, a.data(i), b.data(i))
    WAVEDICE_LANE_FUNCTION(at_least, (const lanes& a, const lanes& b), greater, a.data(i),
                           b.data(i))
    WAVEDICE_LANE_FUNCTION(multiply_low_words, (const lanes& a, const lanes& b), multiply_low_words,
                           a.data(i), b.data(i))
    WAVEDICE_LANE_FUNCTION(sqrt, (const lanes& a), sqrt, a.data(i))
#undef WAVEDICE_LANE_FUNCTION
    WAVEDICE_SIMD_FN friend lanes fma_constant(const lanes& a, const lanes& b, const lanes& c) {
        return fma(a, b, c);
    }

    // See as_rounded.
    WAVEDICE_SIMD_FN void hide_from_optimiser() {
        WAVEDICE_EACH_PART(set::hide_from_optimiser(data(i)));
    }

    WAVEDICE_SIMD_FN ValueT* data(int part) { return reinterpret_cast<ValueT*>(&v[part]); }
    WAVEDICE_SIMD_FN const ValueT* data(int part) const {
        return reinterpret_cast<const ValueT*>(&v[part]);
    }
    WAVEDICE_SIMD_FN ValueT operator[](int lane) const {
        return v[lane / ShapeT::count][lane % ShapeT::count];
    }

    // The parts lie `stride` bytes apart.
    WAVEDICE_SIMD_FN static lanes load(const void* from, size_t stride = sizeof(vector)) {
        lanes result;
        WAVEDICE_EACH_PART(result.v[i] = *reinterpret_cast<const vector*>(
                               static_cast<const char*>(from) + static_cast<size_t>(i) * stride));
        return result;
    }
    WAVEDICE_SIMD_FN void store(void* to, size_t stride = sizeof(vector)) const {
        WAVEDICE_EACH_PART(*reinterpret_cast<vector*>(static_cast<char*>(to) +
                                                      static_cast<size_t>(i) * stride) = v[i]);
    }
    WAVEDICE_SIMD_FN void store(destination to, size_t stride) const {
        if constexpr (sizeof(vector) == set::bytes) {
            if (to.non_temporal) {
                const lanes copy = *this;
                WAVEDICE_EACH_PART(set::store_non_temporal(
                    (to + static_cast<size_t>(i) * stride).bytes, copy.data(i)));
                return;
            }
        }
        store(to.bytes, stride);
    }

    // In each part, lane k of the result is lane PickT::of(k) of `a ++ b`.
    template <class PickT>
    WAVEDICE_SIMD_FN static lanes shuffle(const lanes& a, const lanes& b) {
        return shuffle<PickT>(a, b, std::make_index_sequence<ShapeT::count>{});
    }

private:
    template <class PickT, size_t... kLanes>
    WAVEDICE_SIMD_FN static lanes shuffle(const lanes& a, const lanes& b,
                                          std::index_sequence<kLanes...> /*lanes*/) {
        lanes result;
        WAVEDICE_EACH_PART(
            set::template shuffle<unsigned_like<ValueT>, PickT::of(kLanes, ShapeT::count)...>(
                result.data(i), a.data(i), b.data(i)));
        return result;
    }
};

// A mask: each lane of a full register has all of its bits set, or none.
template <class ShapeT>
struct lanes<bool, ShapeT> {
    using set = typename ShapeT::set;
    using bit_lanes = lanes<conditional<set::bytes == 8 * ShapeT::count, int64_t, int32_t>, ShapeT>;
    bit_lanes bits;

    lanes() = default;
    WAVEDICE_SIMD_FN lanes(bool x) : bits(x ? -1 : 0) {}

    template <bool kOrEqual, class ValueT>
    WAVEDICE_SIMD_FN static lanes less(const lanes<ValueT, ShapeT>& a,
                                       const lanes<ValueT, ShapeT>& b) {
        lanes<signed_word_for<ValueT>, ShapeT> holds;
        WAVEDICE_EACH_PART(
            set::template less<ShapeT::count, kOrEqual>(holds.data(i), a.data(i), b.data(i)));
        return bit_cast<lanes>(bit_lanes(holds));
    }

    WAVEDICE_SIMD_FN static lanes load(const void* from) {
        lanes result;
        result.bits = bit_lanes::load(from);
        return result;
    }

    WAVEDICE_SIMD_FN bool operator[](int lane) const { return bits[lane] != 0; }
    WAVEDICE_SIMD_FN lanes operator!() const { return bit_cast<lanes>(~bits); }
    WAVEDICE_SIMD_FN friend lanes operator&&(const lanes& a, const lanes& b) {
        return bit_cast<lanes>(a.bits & b.bits);
    }
    WAVEDICE_SIMD_FN friend lanes operator||(const lanes& a, const lanes& b) {
        return bit_cast<lanes>(a.bits | b.bits);
    }
    WAVEDICE_SIMD_FN friend bool any_of(const lanes& a) {
        bit_lanes all = a.bits;
        WAVEDICE_EACH_PART(all.v[0] |= a.bits.v[i]);
        return set::signs(all.data(0)) != 0;
    }

    // visit(lane) for each lane that is true.
    template <class VisitT>
    WAVEDICE_SIMD_FN void for_each(VisitT visit) const {
        constexpr int width = set::bytes / ShapeT::count / 4;
        uint64_t all = 0;
        WAVEDICE_EACH_PART(all |= uint64_t{set::signs(bits.data(i))} << i * set::bytes / 4);
        for (all &= ~uint64_t{0} / (2 * width - 1); all != 0; all &= all - 1)
            visit(count_trailing_zeros(all) / width);
    }
};

// Joins pairs of parts. It is for 32-bit values that came from 64-bit ones, and so fill half a
// register.
template <class ValueT, class ShapeT>
WAVEDICE_SIMD_FN auto in_full_registers(const lanes<ValueT, ShapeT>& halves) {
    return bit_cast<
        lanes<ValueT, lane_shape<typename ShapeT::set, 2 * ShapeT::count, ShapeT::parts / 2>>>(
        halves);
}

#undef WAVEDICE_EACH_PART
#undef WAVEDICE_IN_PART

template <class ValueT, class ShapeT>
struct lane_traits<lanes<ValueT, ShapeT>> {
    using scalar = ValueT;
    template <class OtherT>
    using with = lanes<OtherT, ShapeT>;
};

}  // namespace wavedice::detail
