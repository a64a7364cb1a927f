#include "tests/referee/stage.h"

#include "oracle/support/random.h"

#include <stdlib.h>
#include <unistd.h>

// The caller's memory is one object, in which each new pointer gets a stretch to itself. What the
// function allocates lies apart, and is not compared.
enum {
  STRETCHES = 64,
  STRETCH_WORDS = 1024,
  WORDS = STRETCHES * STRETCH_WORDS,
  OWN_BYTES = 1 << 22
};
enum { GLOBAL_STRETCHES = 8, RUN_MILLISECONDS = 20 };

// This outlasts each run.
static struct {
  uint64_t words[WORDS];
  uint32_t stretches;
  uint64_t seed, digest;
} *input;

static _Alignas(4096) uint64_t memory[WORDS];
static _Alignas(4096) char own[OWN_BYTES];
static uint64_t own_used, record, pending;
static uint32_t pointers_made = GLOBAL_STRETCHES;
static bool is_discovering;
static int uninitialised;

static uint64_t mix(uint64_t digest, uint64_t word) { return random_stream(digest, word).state; }

static uint64_t stretch(uint32_t number) {
  return (uintptr_t)&memory[number % STRETCHES * STRETCH_WORDS + STRETCH_WORDS / 8];
}

// Each hook takes and returns an i64.
static uint64_t hook_allocate(uint64_t size) {
  char *start = own + own_used;
  if (size > OWN_BYTES - own_used - 64)
    abort();
  own_used += (size + 64) & ~63ULL;
  memset(start, uninitialised, size);
  return (uintptr_t)start;
}

static uint64_t hook_before_pointer_load(uint64_t address) {
  uint64_t word = (address - (uintptr_t)memory) / 8;
  if (is_discovering && word < WORDS && memory[word] == input->words[word] &&
      memory[word] - (uintptr_t)memory >= sizeof memory)
    memory[word] = input->words[word] =
        stretch(STRETCHES / 2 + input->stretches++ % (STRETCHES / 2));
  return 0;
}

static uint64_t hook_give(uint64_t value) { return pending = mix(pending, value); }

// Ends a call, and returns what its result is drawn from.
static uint64_t hook_end_call(uint64_t is_recorded) {
  uint64_t result = mix(input->seed, pending);
  pending = 0;
  return is_recorded ? record = mix(record, result) : result;
}

static uint64_t hook_number(uint64_t drawn) {
  static const uint64_t bounds[] = {2, 4, 4, 9, 9, 40, 300};
  Random random = random_stream(input->seed, drawn);
  return random_next(&random) % RANDOM_PICK(&random, bounds);
}

static uint64_t hook_pointer(uint64_t is_own) {
  return is_own ? hook_allocate(4096) : stretch(pointers_made++);
}

static uint64_t hook_assume(uint64_t holds) {
  if (!holds)
    abort();
  return 0;
}

static uint64_t hook_finish(uint64_t unused __attribute__((unused))) {
  for (uint32_t i = 0; i < WORDS; i++)
    record = (record ^ memory[i]) * 0x9e3779b97f4a7c15 + (record >> 32);
  input->digest = mix(record, pending) | 1;
  _exit(0);
}

typedef struct {
  LLVMModuleRef module;
  LLVMBuilderRef builder;
  LLVMTypeRef word;
} Stage;

static LLVMValueRef word(const Stage *stage, uint64_t value) {
  return LLVMConstInt(stage->word, value, false);
}

static LLVMValueRef call_hook(const Stage *stage, uint64_t (*hook)(uint64_t), LLVMValueRef value) {
  LLVMTypeRef parameter = stage->word;
  LLVMTypeRef pointer = LLVMPointerTypeInContext(LLVMGetModuleContext(stage->module), 0);
  return LLVMBuildCall2(stage->builder, LLVMFunctionType(parameter, &parameter, 1, false),
                        LLVMConstIntToPtr(word(stage, (uintptr_t)hook), pointer), &value, 1, "");
}

static void give(const Stage *stage, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  LLVMTypeKind kind = LLVMGetTypeKind(type);
  if (kind == LLVMIntegerTypeKind)
    call_hook(stage, hook_give, LLVMBuildIntCast2(stage->builder, value, stage->word, false, ""));
  else if (kind == LLVMPointerTypeKind)
    call_hook(stage, hook_give, LLVMBuildPtrToInt(stage->builder, value, stage->word, ""));
  else if (kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind)
    call_hook(stage, hook_give, LLVMBuildFPToSI(stage->builder, value, stage->word, ""));
  else if (kind == LLVMStructTypeKind) // later members are often undef, as in Rust's None
    give(stage, LLVMBuildExtractValue(stage->builder, value, 0, ""));
}

static LLVMValueRef draw(const Stage *stage, LLVMTypeRef type, LLVMValueRef drawn, bool is_own) {
  LLVMTypeKind kind = LLVMGetTypeKind(type);
  if (kind == LLVMPointerTypeKind)
    return LLVMBuildIntToPtr(stage->builder, call_hook(stage, hook_pointer, word(stage, is_own)),
                             type, "");
  if (kind == LLVMIntegerTypeKind)
    return LLVMBuildIntCast2(stage->builder, call_hook(stage, hook_number, drawn), type, false, "");
  if (kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind)
    return LLVMBuildUIToFP(stage->builder, call_hook(stage, hook_number, drawn), type, "");
  return LLVMConstNull(type);
}

static bool has_attribute(LLVMValueRef function, const char *name) {
  return LLVMGetEnumAttributeAtIndex(function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                                     LLVMGetEnumAttributeKindForName(name, strlen(name)));
}

static const char *name_of(LLVMValueRef value) { return LLVMGetValueName2(value, &(size_t){0}); }

static bool runs_for_real(LLVMValueRef function) {
  static const char *const names[] = {"memcpy", "memmove", "memset", "memcmp", "bcmp",
                                      "memchr", "strlen",  "strcmp", "strncmp"};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (strcmp(name_of(function), names[i]) == 0)
      return true;
  return LLVMGetIntrinsicID(function);
}

static void begin_body(const Stage *stage, LLVMValueRef function) {
  LLVMPositionBuilderAtEnd(stage->builder, LLVMAppendBasicBlockInContext(
                                               LLVMGetModuleContext(stage->module), function, ""));
}

// A callee whose effects are limited may be one that a compiler can drop, so it leaves no record.
static void write_stand_in(const Stage *stage, LLVMValueRef function, uint64_t number) {
  bool is_recorded = !has_attribute(function, "memory");
  LLVMSetLinkage(function, LLVMInternalLinkage);
  begin_body(stage, function);
  give(stage, word(stage, number));
  for (LLVMValueRef value = LLVMGetFirstParam(function); value; value = LLVMGetNextParam(value))
    give(stage, value);
  LLVMValueRef drawn = call_hook(stage, hook_end_call, word(stage, is_recorded));
  if (has_attribute(function, "noreturn"))
    call_hook(stage, hook_finish, drawn);
  LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
  if (LLVMGetTypeKind(result) == LLVMVoidTypeKind)
    LLVMBuildRetVoid(stage->builder);
  else
    LLVMBuildRet(stage->builder, draw(stage, result, drawn, !is_recorded));
}

static void instrument(const Stage *stage, LLVMValueRef instruction) {
  LLVMBuilderRef builder = stage->builder;
  LLVMPositionBuilderBefore(builder, instruction);
  LLVMTypeRef type = LLVMTypeOf(instruction);
  const char *callee = LLVMIsACallInst(instruction) ? name_of(LLVMGetCalledValue(instruction)) : "";
  if (LLVMIsALoadInst(instruction) && LLVMGetTypeKind(type) == LLVMPointerTypeKind) {
    call_hook(stage, hook_before_pointer_load,
              LLVMBuildPtrToInt(builder, LLVMGetOperand(instruction, 0), stage->word, ""));
  } else if (LLVMIsAUnreachableInst(instruction)) {
    call_hook(stage, hook_assume, word(stage, 0));
  } else if (strcmp(callee, "llvm.assume") == 0) {
    call_hook(stage, hook_assume,
              LLVMBuildZExt(builder, LLVMGetOperand(instruction, 0), stage->word, ""));
  } else if (strncmp(callee, "llvm.lifetime.", strlen("llvm.lifetime.")) == 0) {
    LLVMInstructionEraseFromParent(instruction);
  } else if (LLVMIsAAllocaInst(instruction)) { // an edit must not move it
    uint64_t size = LLVMABISizeOfType(LLVMGetModuleDataLayout(stage->module),
                                      LLVMGetAllocatedType(instruction));
    LLVMValueRef count =
        LLVMBuildIntCast2(builder, LLVMGetOperand(instruction, 0), stage->word, false, "");
    LLVMValueRef address =
        call_hook(stage, hook_allocate, LLVMBuildMul(builder, count, word(stage, size), ""));
    LLVMReplaceAllUsesWith(instruction, LLVMBuildIntToPtr(builder, address, type, ""));
    LLVMInstructionEraseFromParent(instruction);
  }
}

static void write_caller(Arena *arena, const Stage *stage, LLVMValueRef function) {
  LLVMTypeRef nothing = LLVMVoidTypeInContext(LLVMGetModuleContext(stage->module));
  begin_body(stage,
             LLVMAddFunction(stage->module, "staged", LLVMFunctionType(nothing, NULL, 0, 0)));
  uint32_t count = LLVMCountParams(function);
  LLVMValueRef *arguments = ARENA_ARRAY(arena, LLVMValueRef, count);
  for (uint32_t i = 0; i < count; i++)
    arguments[i] = draw(stage, LLVMTypeOf(LLVMGetParam(function, i)), word(stage, i), false);
  LLVMValueRef call = LLVMBuildCall2(stage->builder, LLVMGlobalGetValueType(function), function,
                                     arguments, count, "");
  LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(function));
  give(stage, call);
  call_hook(stage, hook_finish, word(stage, 0));
  LLVMBuildRetVoid(stage->builder);
}

// A global that is only declared lies in the caller's memory.
static void place_globals(const Stage *stage) {
  uint32_t placed = 0;
  for (LLVMValueRef global = LLVMGetFirstGlobal(stage->module); global;
       global = LLVMGetNextGlobal(global)) {
    LLVMSetThreadLocal(global, false);
    if (!LLVMIsDeclaration(global))
      continue;
    LLVMValueRef address = word(stage, stretch(placed++ % GLOBAL_STRETCHES));
    LLVMReplaceAllUsesWith(global, LLVMConstIntToPtr(address, LLVMTypeOf(global)));
  }
}

Staged *stage_function(Arena *arena, LLVMModuleRef module, const char *name) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  Stage stage = {module, LLVMCreateBuilderInContext(context), LLVMInt64TypeInContext(context)};
  place_globals(&stage);
  uint64_t stand_ins = 0;
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function)) {
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
      for (LLVMValueRef at = LLVMGetFirstInstruction(block), next; at; at = next) {
        next = LLVMGetNextInstruction(at);
        instrument(&stage, at);
      }
    if (LLVMIsDeclaration(function) && !runs_for_real(function))
      write_stand_in(&stage, function, ++stand_ins);
  }
  write_caller(arena, &stage, LLVMGetNamedFunction(module, name));
  LLVMDisposeBuilder(stage.builder);
  return (Staged *)native_address(native_load(module, (Symbols){0}), "staged");
}

static void run_job(void *staged, uint32_t index __attribute__((unused))) {
  memcpy(memory, input->words, sizeof memory);
  ((Staged *)staged)();
}

uint64_t stage_run(Staged *staged) {
  input->digest = 0;
  run_apart(1, run_job, (void *)staged, RUN_MILLISECONDS);
  return input->digest;
}

uint64_t stage_input(Staged *staged, uint64_t seed) {
  if (!input)
    input = shared_memory(sizeof *input);
  input->seed = seed;
  input->stretches = 0;
  // Most numbers in memory are small, since they may be lengths.
  static const uint64_t masks[] = {0x3, 0x7, 0x100000001, 0x700000007, 0x0f0f0f0f0f0f0f0f, ~0ULL};
  Random random = {seed};
  uint64_t mask = RANDOM_PICK(&random, masks);
  for (uint32_t i = 0; i < WORDS; i++)
    input->words[i] = random_next(&random) & mask;
  is_discovering = true;
  bool ends = stage_run(staged);
  is_discovering = false;
  if (!ends)
    return 0;
  uninitialised = 0x55;
  uint64_t digest = stage_run(staged);
  uninitialised = 0;
  return digest == stage_run(staged) ? digest : 0;
}
