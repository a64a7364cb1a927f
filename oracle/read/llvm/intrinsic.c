// Intrinsics. One has a row, does nothing, is read as a declared function, or is refused by name.
#include "oracle/read/llvm/reader.h"

#include <fnmatch.h>

static bool is_listed(const char *const *patterns, const char *name) {
  while (*patterns && fnmatch(*patterns, name + strlen("llvm."), 0) != 0)
    patterns++;
  return *patterns;
}

static const char *const idle[] = {"donothing", "fake.use", "prefetch*", "pseudoprobe", NULL};

// Like any function, these depend only on their arguments, memory and the state of the machine.
// clang-format off
static const char *const plain[] = {
    "trap", "debugtrap", "ubsantrap", "sideeffect", "va_start", "va_copy", "va_end", "clear_cache",
    "readcyclecounter", "readsteadycounter", "thread.pointer", "load.relative", "instrprof.*",
    "masked.*", "vp.*", "experimental.vp.*", "vector.*", "experimental.vector.*", "matrix.*",
    "experimental.cttz.elts", "experimental.memset.pattern", "mem*.element.unordered.atomic",
    "[su]mul.fix*", "[su]div.fix*", "convert.*.fp16", "sincospi", "ptrauth.*",
    "aarch64.*", "amdgcn.*", "arm.*", "hexagon.*", "loongarch.*", "mips.*", "nvvm.*", "ppc.*",
    "riscv.*", "s390.*", "ve.*", "wasm.*", "x86.*", NULL};
// But these are tied to their frame, or change how floats are rounded.
static const char *const not_plain[] = {
    "*.seh.*", "*.ldmxcsr", "*.fxrstor*", "*.xrstor*", "*.set.fpcr", "*.set.fpscr", "*.setrnd",
    "*.setflm", "*.mtfs*", "*.sfpc", "*.setreg", "*.movgr2fcsr", "*.irg.sp", "*.tagp", "*.xbegin",
    "*.tbegin*", "*.tstart", "wasm.*throw", "wasm.catch", "wasm.lsda", NULL};
// clang-format on

// Without its mangled types: the shortest start of its name that is the same intrinsic.
static const char *intrinsic_name(LlvmReader *reader, LLVMValueRef callee) {
  const char *name = recall(&reader->intrinsic_names, callee);
  if (name)
    return name;
  name = llvm_value_name(callee);
  const char *end = strchr(name, '.');
  while (*end && LLVMLookupIntrinsicID(name, (size_t)(end - name)) != LLVMGetIntrinsicID(callee))
    end = strchrnul(end + 1, '.');
  if (LLVMGetIntrinsicID(callee))
    name = arena_text(&reader->arena, name, (size_t)(end - name));
  remember(&reader->arena, &reader->intrinsic_names, callee, name);
  return name;
}

bool is_operation_intrinsic(LlvmReader *reader, LLVMValueRef callee) {
  if (!LLVMIsAFunction(callee) || strncmp(llvm_value_name(callee), "llvm.", strlen("llvm.")) != 0)
    return false;
  const char *name = intrinsic_name(reader, callee);
  return !LLVMGetIntrinsicID(callee) || op_with_llvm_name(name) || !is_listed(plain, name) ||
         is_listed(not_plain, name);
}

static void require_idle(LlvmReader *reader, const char *name, const CallAttributes *attributes) {
  bool may_be_undefined = attributes->flags & CALL_NORETURN;
  for (uint32_t i = 0; i < attributes->parameter_count; i++) {
    const ValueAttributes *value = &attributes->parameters[i];
    may_be_undefined |=
        value->flags & VALUE_NOUNDEF || value->dereferenceable || value->dereferenceable_or_null;
  }
  if (may_be_undefined)
    refuse(reader, "%s with attributes that can make it undefined", name);
}

void read_llvm_intrinsic(LlvmReader *reader, LLVMValueRef call, Instr *instr,
                         CallAttributes *attributes) {
  LLVMValueRef callee = LLVMGetCalledValue(call);
  const char *name = intrinsic_name(reader, callee);
  instr->op = LLVMGetIntrinsicID(callee) ? op_with_llvm_name(name) : NULL;
  read_llvm_bundles(reader, call, instr->op == op_named("llvm.intr.assume"));
  if (!instr->op && !(LLVMGetIntrinsicID(callee) && is_listed(idle, name)))
    refuse(reader, "%s", name);
  if (!instr->op ||
      (LLVMGetNumOperandBundles(call) &&
       LLVMGetOperand(call, 0) == LLVMConstAllOnes(LLVMInt1TypeInContext(reader->context)))) {
    require_idle(reader, name, attributes);
    return;
  }
  uint32_t count = LLVMGetNumArgOperands(call);
  if (instr->op->flags & FLAG_VOLATILE)
    instr->flags |= LLVMIsNull(LLVMGetOperand(call, --count)) ? 0U : FLAG_VOLATILE;
  // It touches no memory, so its own alias metadata says nothing.
  if (instr->op == op_named("llvm.intr.experimental.noalias.scope.decl"))
    attributes->aliasing =
        aliasing_intern((Aliasing){.scopes = read_scopes(reader, LLVMGetOperand(call, --count))});
  attributes->parameter_count = MIN(attributes->parameter_count, count);
  add_llvm_operands(reader, instr, call, 0, count);
  attach_attributes(reader, instr, attributes);
  insert_checked(reader, instr);
}
