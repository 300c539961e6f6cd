// Turns the tokens of a PTX function into instructions on numbered registers.
#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "module.hpp"

namespace interpreter {

namespace {

using kind = instruction::kind;

class decoder {
public:
    decoder(token_reader in, ptx_module& owner) : in_(in), owner_(owner) {}

    function decode() {
        read_parameters();
        out_.name = in_.take();
        read_parameters();
        in_.skip_past("{");
        read_scope();
        out_.code.emplace_back().what = kind::leave;
        if (!branches_.empty()) token_reader::refuse(branches_[0].second);
        assign_costs(out_);
        return std::move(out_);
    }

private:
    void read_parameters() {
        if (!in_.accept("(")) return;
        while (!in_.accept(")")) {
            const variable parameter(in_);
            out_.parameters.push_back(
                {.number = declare(parameter.name), .value = parameter.bytes});
            in_.accept(",");
        }
    }

    // Up to the closing brace. A name or a label that is declared inside hides any outer one.
    void read_scope() {
        const std::size_t outer_names = hidden_.size();
        const auto outer_branches = static_cast<std::ptrdiff_t>(branches_.size());
        auto outer_labels = std::exchange(labels_, {});
        while (!in_.accept("}")) in_.accept("{") ? read_scope() : read_statement();
        const auto resolve = [&](const auto& branch) {
            const auto label = labels_.find(branch.second);
            if (label != labels_.end()) out_.code[branch.first].branch_target = label->second;
            return label != labels_.end();
        };
        branches_.erase(
            std::remove_if(branches_.begin() + outer_branches, branches_.end(), resolve),
            branches_.end());
        for (; hidden_.size() > outer_names; hidden_.pop_back())
            registers_[hidden_.back().first] = hidden_.back().second;
        labels_.swap(outer_labels);
    }

    void read_statement() {
        token_reader after_first = in_;
        const std::string_view first = after_first.take();
        if (after_first.accept(":")) {
            labels_[first] = out_.code.size();
            in_ = after_first;
        } else if (in_.accept(".loc")) {
            in_.skip_line();
        } else if (first == ".pragma") {
            in_.skip_past(";");
        } else if (in_.accept(".reg")) {
            read_registers();
        } else if (first == ".shared") {
            declare_shared(variable(in_));
            in_.expect(";");
        } else if (first == ".local" || first == ".param") {
            const variable local(in_);
            const std::size_t padding = (0 - out_.frame_bytes) % local.alignment;
            out_.locals.push_back(
                {.number = declare(local.name), .value = out_.frame_bytes + padding});
            out_.frame_bytes += padding + local.bytes;
            in_.expect(";");
        } else {
            out_.code.push_back(read_instruction());
        }
    }

    // `%r<9>` declares %r0 to %r8, which are numbered when they are first used.
    void read_registers() {
        in_.take();
        do {
            const std::string_view name = in_.take();
            if (in_.accept("<")) {
                families_.insert(name);
                in_.skip_past(">");
            } else {
                declare(name);
            }
        } while (in_.accept(","));
        in_.expect(";");
    }

    instruction read_instruction() {
        instruction op;
        op.text = in_.statement();
        op.is_guarded = in_.accept("@");
        if (op.is_guarded) {
            op.guard_value = !in_.accept("!");
            op.guard = read_operand();
        }
        const std::string_view opcode = op.opcode = in_.take();
        const std::string_view stem = opcode.substr(0, opcode.find('.'));
        if (stem == "ld" || stem == "st") {
            read_access(opcode, op);
        } else if (stem == "bra") {
            op.what = kind::branch;
            branches_.emplace_back(out_.code.size(), in_.take());
        } else if (stem == "call") {
            read_call(op);
        } else if (opcode == "bar.sync" && in_.accept("0")) {
            op.what = kind::barrier;
        } else if (stem == "ret" || stem == "trap" || stem == "exit") {
            // LLVM marks unreachable code with exit.
            op.what = stem == "ret" ? kind::leave : kind::trap;
        } else {
            read_computation(opcode, op);
        }
        in_.expect(";");
        return op;
    }

    // A list in braces is part of the name, as in "mov.b64 {2}," or "mov.b64 ,{2}".
    void read_computation(std::string_view opcode, instruction& op) {
        std::string name(opcode);
        while (in_.peek() != ";") {
            const bool is_destination = op.operands.empty();
            if (const std::size_t count = read_operands("{", "}", op); count > 1) {
                const std::string list = "{" + std::to_string(count) + "}";
                name += is_destination ? " " + list + "," : " ," + list;
            }
            in_.accept(",");
        }
        if (name.contains(".cc") || name.starts_with("addc.") || name.starts_with("subc.") ||
            name.starts_with("madc."))
            op.operands.push_back(carry_);
        op.computes = find_operation(name);
        if (op.computes == nullptr || op.computes->operand_count != op.operands.size()) refuse(op);
    }

    // All state spaces but the shared one have one range of addresses.
    void read_access(std::string_view opcode, instruction& op) {
        static const std::set<std::string_view> without_effect{
            ".global", ".local", ".const", ".param", ".shared", ".nc", ".volatile", ".v2", ".v4"};
        const std::size_t type = opcode.rfind('.');
        for (std::size_t start = 2, end = 0; start < type; start = end) {
            end = opcode.find('.', start + 1);
            if (!without_effect.contains(opcode.substr(start, end - start))) refuse(op);
        }
        op.what = opcode[0] == 'l' ? kind::load : kind::store;
        op.is_shared = opcode.contains(".shared");
        op.element_bytes = bytes_of_type(opcode.substr(type));
        op.extends_sign = opcode[type + 1] == 's';
        if (op.element_bytes == 0 || op.element_bytes > 8) refuse(op);

        register_number address = 0;
        do {
            if (in_.accept("[")) {
                address = read_operand();
                if (in_.accept("+")) op.address_offset = in_.take_number();
                in_.expect("]");
            } else {
                read_operands("{", "}", op);
            }
        } while (in_.accept(","));
        op.operands.push_back(address);
    }

    void read_call(instruction& op) {
        if (in_.peek() == "(") {
            read_operands("(", ")", op);
            in_.expect(",");
        }
        const std::string_view name = in_.take();
        if (in_.accept(",")) read_operands("(", ")", op);
        if (name == "__assertfail") {
            op.what = kind::trap;
        } else if (name == "vprintf") {
            op.what = kind::vprintf;
            if (op.operands.size() != 3) refuse(op);
        } else if (name == "interpreter_append_printf_argument") {
            op.what = kind::append_printf_argument;
        } else {
            op.what = kind::call;
            op.callee = &owner_.function_named(name);
        }
    }

    // One operand, or a list of them. Returns how many.
    std::size_t read_operands(std::string_view open, std::string_view close, instruction& op) {
        const std::size_t before = op.operands.size();
        if (in_.accept(open)) {
            for (; !in_.accept(close); in_.accept(",")) op.operands.push_back(read_operand());
        } else {
            op.operands.push_back(read_operand());
        }
        return op.operands.size() - before;
    }

    register_number read_operand() {
        if (in_.at_number()) return constant(in_.take_number());
        const std::string_view name = in_.take();
        if (const auto known = registers_.find(name); known != registers_.end())
            return known->second;
        const std::string_view family = name.substr(0, name.find_last_not_of("0123456789") + 1);
        if (name == "_" || families_.contains(family)) return declare(name);

        if (const auto shared = owner_.shared_variable(name)) return declare_shared(*shared);
        const auto* special = std::ranges::find(special_registers, name);
        if (special == std::end(special_registers))
            return constant(owner_.address_of_variable(name));
        out_.specials.push_back({.number = out_.register_count,
                                 .value = static_cast<std::uint64_t>(special - special_registers)});
        return declare(name);
    }

    // A gap keeps an overrun out of the next variable.
    register_number declare_shared(const variable& declared) {
        const address_range last = out_.shared.empty() ? address_range{} : out_.shared.back();
        out_.shared.push_back(
            {.start = ((last.start + last.size) / 256 + 2) * 256, .size = declared.bytes});
        return registers_[declared.name] = constant(out_.shared.back().start);
    }

    register_number declare(std::string_view name) {
        if (const auto outer = registers_.find(name); outer != registers_.end())
            hidden_.emplace_back(*outer);
        return registers_[name] = out_.register_count++;
    }

    register_number constant(std::uint64_t value) {
        const auto [entry, is_new] = constants_.try_emplace(value, out_.register_count);
        if (is_new) out_.constants.push_back({.number = out_.register_count++, .value = value});
        return entry->second;
    }

    [[noreturn]] static void refuse(const instruction& op) {
        throw fault("unknown instruction: " + std::string(op.text));
    }

    token_reader in_;
    ptx_module& owner_;
    function out_;
    std::set<std::string_view> families_;
    std::unordered_map<std::string_view, register_number> registers_;
    std::vector<std::pair<std::string_view, register_number>> hidden_;
    std::unordered_map<std::uint64_t, register_number> constants_;
    std::unordered_map<std::string_view, std::size_t> labels_;
    std::vector<std::pair<std::size_t, std::string_view>> branches_;
    register_number carry_ =
        declare("the carry flag");  // the last operand of add.cc, addc and their kin
};

}  // namespace

function decode_function(token_reader in, ptx_module& owner) { return decoder(in, owner).decode(); }

}  // namespace interpreter
