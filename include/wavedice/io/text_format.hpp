// Host code: format 1, which docs/reproducibility.md describes. Users rely on it, so no released
// kind of object may change.
#pragma once

#include "../detail/array.hpp"
#include "../detail/integer.hpp"
#include "../detail/platform/standard_library.hpp"

// Hides the macros min and max, as detail/platform/standard_library.hpp does. These headers are
// included here instead of there, so that its other users need not compile them.
#pragma push_macro("max")
#undef max
#pragma push_macro("min")
#undef min
#include <charconv>
#include <istream>
#include <ostream>
#pragma pop_macro("max")
#pragma pop_macro("min")

namespace wavedice::detail {

// The kind of an object, and then its words.
using saved_fields = std::vector<std::uint32_t>;

inline constexpr char saved_prefix[] = "wavedice-1";
inline constexpr std::size_t saved_field_length = 9;  // a colon and eight digits

// The last field is the 32-bit FNV-1a hash of the text before it.
inline std::string format_fields(const saved_fields& fields) {
    std::string text = saved_prefix;
    const auto append_field = [&](std::uint32_t word) {
        text += ':';
        for (int shift = 28; shift >= 0; shift -= 4) text += "0123456789abcdef"[word >> shift & 15];
    };
    for (const std::uint32_t word : fields) append_field(word);
    std::uint32_t hash = 0x811c9dc5;
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x01000193;
    append_field(hash);
    return text;
}

// Reads as many fields as count_fields(kind) gives, and the checksum. It parses any text, and
// accepts it only if formatting the result gives the same text.
template <class CountT>
std::optional<saved_fields> read_fields(std::istream& in, CountT count_fields) {
    std::string text;
    const auto read_text = [&](std::size_t length) {
        text.resize(text.size() + length);
        in.read(&text[text.size() - length], static_cast<std::streamsize>(length));
    };
    const auto read_field = [&] {
        read_text(saved_field_length);
        std::uint32_t word = 0;
        std::from_chars(&text[text.size() - 8], text.data() + text.size(), word, 16);
        return word;
    };
    std::ws(in);
    read_text(sizeof(saved_prefix) - 1);
    saved_fields fields{read_field()};
    for (const std::size_t count = count_fields(fields[0]); fields.size() < count;)
        fields.push_back(read_field());
    read_field();
    if (!in || format_fields(fields) != text) return std::nullopt;
    return fields;
}

// A number takes one field for each 32 bits or part of them, the lowest first. An array takes its
// elements' fields.
template <class ValueT>
void append_fields(saved_fields& fields, const ValueT& value) {
    if constexpr (is_array<ValueT>) {
        for (const auto& element : value) append_fields(fields, element);
    } else if constexpr (sizeof(ValueT) <= 2) {
        fields.push_back(copy_of_bytes<conditional<sizeof(ValueT) == 1, uint8_t, uint16_t>>(value));
    } else if constexpr (sizeof(ValueT) == 8) {
        const auto bits = copy_of_bytes<uint64_t>(value);
        fields.insert(fields.end(), {low(bits), high(bits)});
    } else {
        const std::size_t start = fields.size();
        fields.resize(start + (sizeof(ValueT) + 3) / 4);
        std::memcpy(&fields[start], &value, sizeof(ValueT));
    }
}

// Takes back what append_fields wrote after the kind.
class field_reader {
public:
    explicit field_reader(const saved_fields& fields) : next_(fields.data() + 1) {}

    template <class ValueT>
    ValueT take() {
        if constexpr (is_array<ValueT>) {
            ValueT values{};
            for (auto& element : values) element = take<typename ValueT::value_type>();
            return values;
        } else if constexpr (is_same<ValueT, bool>) {
            return *next_++ != 0;
        } else if constexpr (sizeof(ValueT) <= 2) {
            using bits = conditional<sizeof(ValueT) == 1, uint8_t, uint16_t>;
            return copy_of_bytes<ValueT>(static_cast<bits>(*next_++));
        } else if constexpr (sizeof(ValueT) == 8) {
            next_ += 2;
            return copy_of_bytes<ValueT>(join(next_[-2], next_[-1]));
        } else {
            ValueT value;
            std::memcpy(static_cast<void*>(&value), next_, sizeof(ValueT));
            next_ += (sizeof(ValueT) + 3) / 4;
            return value;
        }
    }

private:
    const std::uint32_t* next_;
};

// Each specialisation has save(x), which gives the fields, count_fields(x, kind), and
// load(x, fields), which may repair them. A load succeeds only if saving its result gives the same
// fields, unless the form has a test of its own in accepts(x, loaded, fields).
template <class ValueT, class = void>
struct saved_form {};

}  // namespace wavedice::detail
