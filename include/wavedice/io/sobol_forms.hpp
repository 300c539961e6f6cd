// Host code: the saved forms of Sobol engines. The direction numbers are not saved, but a state
// loads only into an engine whose numbers have the saved hash.
#pragma once

#include "../detail/platform/read_memory.hpp"
#include "../quasi/owen_sobol.hpp"
#include "text_format.hpp"

namespace wavedice::detail {
inline namespace WAVEDICE_READER_NAMESPACE {

// A copy of an engine's direction numbers. A value-initialised engine has none, and gets zeros.
template <class WordT>
class host_directions {
public:
    explicit host_directions(const sobol_engine<WordT>& engine) {
        if (engine.directions() != nullptr)
            read_memory(numbers_.data(), engine.directions(), sizeof(numbers_));
    }

    uint64_t get_hash() const {
        uint64_t hash = 0;
        for (const WordT number : numbers_) hash = mix_bits(hash + number + 1);
        return hash;
    }
    // What has been XORed into the engine's points.
    WordT get_shift(const sobol_engine<WordT>& engine) const {
        return engine.point() ^ sobol_engine<WordT>(numbers_.data(), engine.index()).point();
    }

private:
    array<WordT, bit_width<WordT>> numbers_{};
};

// Whether the point could be that of some dimension with no shift. The lowest set bit of direction
// number j is the j-th from the top, so the index fixes the point's lowest set bit.
template <class WordT>
bool has_unshifted_form(const sobol_engine<WordT>& engine) {
    WordT lowest_bit = 0;
    for (WordT rest = engine.index(), bit = top_bit<WordT>; rest != 0; rest >>= 1, bit >>= 1)
        lowest_bit = bit;
    return (engine.point() & (lowest_bit | (lowest_bit - 1))) == lowest_bit;
}

template <class EngineT, class WordT, bool kIsScrambled>
struct sobol_form {
    static constexpr uint32_t kind = 0x40000000 | (kIsScrambled ? 0x100 : 0) | bit_width<WordT>;
    static constexpr uint32_t kind_with_hash = kind | 0x200;

    static saved_fields save(const EngineT& engine) {
        saved_fields fields{kind_with_hash};
        append_fields(fields, get_points(engine).index());
        append_fields(fields, get_points(engine).point());
        if constexpr (kIsScrambled) append_fields(fields, engine.keys());
        append_fields(fields, host_directions<WordT>(get_points(engine)).get_hash());
        return fields;
    }

    static size_t count_fields(const EngineT& /*old*/, uint32_t saved_kind) {
        return 1 + (kIsScrambled ? 6 : 2) * words_in_one<WordT> + (saved_kind == kind ? 0 : 2);
    }

    static EngineT load(const EngineT& old, const saved_fields& fields) {
        field_reader reader(fields);
        const auto [index, point] = reader.take<array<WordT, 2>>();
        const auto points = sobol_engine<WordT>::resume(get_points(old).directions(), index, point);
        if constexpr (kIsScrambled) {
            return EngineT::resume(points, reader.take<array<WordT, 4>>());
        } else {
            return points;
        }
    }

    // Version 0.2 saved no hash. Then a true Sobol point follows from the index and the numbers. A
    // shifted state differs from one in its low bits, or has the shift of the engine `old`.
    static bool accepts(const EngineT& old, const EngineT& loaded, const saved_fields& fields) {
        if (fields[0] != kind) return fields == save(loaded);
        const sobol_engine<WordT> points = get_points(loaded);
        const host_directions<WordT> directions(points);
        const WordT shift = directions.get_shift(points);
        return shift == 0 || !has_unshifted_form(points) ||
               shift == directions.get_shift(get_points(old));
    }

private:
    static sobol_engine<WordT> get_points(const EngineT& engine) {
        if constexpr (kIsScrambled) {
            return engine.unscrambled();
        } else {
            return engine;
        }
    }
};

}  // namespace WAVEDICE_READER_NAMESPACE

template <class WordT>
struct saved_form<sobol_engine<WordT>> : sobol_form<sobol_engine<WordT>, WordT, false> {};
template <class WordT>
struct saved_form<owen_sobol_engine<WordT>> : sobol_form<owen_sobol_engine<WordT>, WordT, true> {};

}  // namespace wavedice::detail
