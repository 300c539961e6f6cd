// Declares std::tuple_size and std::tuple_element, which structured bindings look for.
#pragma once

#include "compiler.hpp"

// Run-time compilers have no <utility>. libstdc++ declares these two directly in namespace std, so
// a kernel file need not pay for the header there either.
#if defined(WAVEDICE_RTC) || (defined(WAVEDICE_GNU_EXTENSIONS) && !defined(_LIBCPP_VERSION))
// NOLINTBEGIN(bugprone-std-namespace-modification)
namespace std {
template <class>
struct tuple_size;
template <wavedice::size_t, class>
struct tuple_element;
}  // namespace std
// NOLINTEND(bugprone-std-namespace-modification)
#else
#include "standard_library.hpp"
#endif
