#include <wavedice/detail/array.hpp>
