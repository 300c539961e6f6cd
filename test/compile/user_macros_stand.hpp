// Include this after user_macros.hpp and the library's headers. It checks that the user's macros
// are unchanged.
#pragma once

#if N + T != 2000 || !defined(min) || !defined(max) || !defined(abs)
#error "a header changed one of the user's macros"
#endif
static_assert(sizeof(real) == 8);
static_assert(sizeof(Real) == 8);
