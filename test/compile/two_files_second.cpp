#include "two_files.hpp"

__device__ std::uint64_t use_tables_in_second_file(std::uint64_t n) { return use_tables(n); }
