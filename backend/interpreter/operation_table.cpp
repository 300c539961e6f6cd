#include "operation_table.hpp"

namespace interpreter {

const operation* find_operation(std::string_view opcode) {
    static const operation_table* const table = [] {
        auto* all = new operation_table;
        define_integer_operations(*all);
        define_real_operations(*all);
        define_approximations(*all);
        return all;
    }();
    return table->find(std::string(opcode));
}

}  // namespace interpreter
