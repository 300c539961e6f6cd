#pragma once

#include "platform/compiler.hpp"

namespace wavedice::detail {

// Values of different types: a std::tuple that works in kernels.
template <class... ValuesT>
struct list {};

template <class FirstT, class... RestT>
struct list<FirstT, RestT...> {
    FirstT first;
    list<RestT...> rest;
};

WAVEDICE_FN constexpr list<> list_of() { return {}; }
template <class FirstT, class... RestT>
WAVEDICE_FN constexpr list<FirstT, RestT...> list_of(FirstT first, RestT... rest) {
    return {first, list_of(rest...)};
}

}  // namespace wavedice::detail
