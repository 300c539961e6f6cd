// Saves and loads engines, streams and distributions as text that is the same on every platform.
#pragma once

#include "io/distribution_forms.hpp"
#include "io/engine_forms.hpp"
#include "io/sobol_forms.hpp"
#include "wavedice.hpp"

namespace wavedice {

namespace detail {
inline namespace WAVEDICE_READER_NAMESPACE {

template <class ValueT>
using load_test_of = decltype(&saved_form<ValueT>::accepts);

template <class ValueT>
bool read_saved(std::istream& in, ValueT& x) {
    using form = saved_form<ValueT>;
    const auto fields = read_fields(in, [&](uint32_t kind) { return form::count_fields(x, kind); });
    if (!fields) return false;
    const ValueT loaded = form::load(x, *fields);
    if constexpr (is_detected<load_test_of, ValueT>) {
        if (!form::accepts(x, loaded, *fields)) return false;
    } else {
        if (form::save(loaded) != *fields) return false;
    }
    x = loaded;
    return true;
}

/// Writes one word of text, whatever the stream's flags and locale.
template <class ValueT, class = decltype(&saved_form<ValueT>::save)>
std::ostream& operator<<(std::ostream& out, const ValueT& x) {
    const std::string text = format_fields(saved_form<ValueT>::save(x));
    out.width(0);
    return out << text;
}

/// Skips white space and reads a saved state. Sets failbit, and leaves x unchanged, if the text is
/// truncated or damaged, is from another kind of object or format version, or holds a degenerate
/// state. A Sobol engine keeps its direction numbers, and refuses another dimension's state.
template <class ValueT, class = decltype(&saved_form<ValueT>::save)>
std::istream& operator>>(std::istream& in, ValueT& x) {
    if (!read_saved(in, x)) in.setstate(std::ios::failbit);
    return in;
}

}  // namespace WAVEDICE_READER_NAMESPACE
}  // namespace detail

// Argument-dependent lookup must find the operators both for types that are defined in namespace
// wavedice and for those in wavedice::detail.
using detail::operator<<;
using detail::operator>>;

}  // namespace wavedice
