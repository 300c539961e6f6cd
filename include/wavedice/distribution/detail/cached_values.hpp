// The values of a transform that no draw has returned yet, such as Box-Muller's second. They belong
// to the engine that made them.
#pragma once

#include "../../detail/block_buffer.hpp"
#include "../../detail/math/float_format.hpp"
#include "engine_tag.hpp"

namespace wavedice::detail {

// A narrow float is cached as its bits, since the vendors' types cannot be made in constant
// expressions.
template <class ValueT, bool kIsNarrow = is_narrow_float<ValueT>>
struct cached_form {
    using type = ValueT;
};
template <class ValueT>
struct cached_form<ValueT, true> {
    using type = typename format<ValueT>::bits_type;
};

template <class ValueT, int kValuesOut>
struct cached_values {
    using stored = typename cached_form<ValueT>::type;

    block_buffer<stored, kValuesOut> values;
    cache_tag tag;  // meaningless if there are no values

    WAVEDICE_FN void clear() { *this = zeroed<cached_values>(); }

    // As block_buffer::take, where `make` draws from the engine.
    template <int kCount, class EngineT, class MakeT>
    WAVEDICE_FN array<ValueT, kCount> take(const EngineT& engine, MakeT make) {
        const auto taken = take_if_continuing<kCount, EngineT, MakeT>(engine, make);
        // If the tag is recorded after every draw, a compiler that unrolls the caller's loop can
        // prove that the next test passes. It then sees that the two paths alternate.
        if (engine_traits<EngineT>::has_cache_tag || values.size() != 0)
            tag = get_cache_tag(engine);
        return taken;
    }

    // The same for a caller that always draws from one engine.
    template <int kCount, class MakeT>
    WAVEDICE_FN array<ValueT, kCount> take_unchecked(MakeT make) {
        return convert_values<ValueT>(values.template take<kCount>(stored_maker<MakeT>{make}));
    }

    WAVEDICE_FN bool operator==(const cached_values& other) const {
        bool equal =
            values.size() == other.values.size() && (values.size() == 0 || tag == other.tag);
        WAVEDICE_UNROLL
        for (int i = 0; i + 1 < kValuesOut; ++i)
            equal = equal && (static_cast<uint32_t>(i) >= values.size() ||
                              values.from_back(i) == other.values.from_back(i));
        return equal;
    }

private:
    // For one value, both tests lead to a single branch.
    template <int kCount, class EngineT, class MakeT>
    WAVEDICE_FN array<ValueT, kCount> take_if_continuing(const EngineT& engine, MakeT make) {
        if (values.size() != 0 && continues_from(engine, tag)) {
            if constexpr (kCount == 1)
                return convert_values<ValueT>(values.template take_buffered<1>());
        } else {
            values.discard();
        }
        return take_unchecked<kCount, MakeT>(make);
    }

    template <class ToT, class FromT, int kCount>
    WAVEDICE_FN static array<ToT, kCount> convert_values(array<FromT, kCount> from) {
        if constexpr (is_same<ToT, FromT>) {
            return from;
        } else {
            return collect<kCount>([&](int i) { return bit_cast<ToT>(from[i]); });
        }
    }

    template <class MakeT>
    struct stored_maker {
        MakeT make;
        template <int kGroups>
        WAVEDICE_FN auto operator()(constant<kGroups> groups) const {
            return convert_values<stored>(make(groups));
        }
    };
};

}  // namespace wavedice::detail
