#include "oracle/eval/batch.h"

#include "oracle/eval/sample.h"
#include "oracle/support/map.h"

enum { REFERENCE_COST = 100, FLOAT_COST = 40, DIVISION_COST = 8 };

// Terms of more than 64 bits keep pointers to their words.
typedef union {
  uint64_t narrow[BATCH_SIZE];
  const uint64_t *wide[BATCH_SIZE];
} Column;

typedef struct Node {
  Term term;
  Kernel kernel;
  struct Node *args[3];
  Column *column;
  uint32_t uses_left;
  bool pinned; // its column is read after the run, or filled before it
} Node;

typedef LIST(Node *) Nodes;

struct Batch {
  Arena arena;
  Arena wide_values; // emptied whenever the inputs are set
  InstructionSet isa;
  TermMap node_of_term;
  Nodes variables, steps;
  Node *root;
  Landmarks landmarks;
  uint64_t function_seed;
  uint64_t cost;
  uint32_t input_width;
  ColumnObserver observe;
  void *observer_context;
};

static Bits read_lane(const Node *node, int lane) {
  Bits bits = {.width = node->term->width};
  if (bits.width <= 64)
    bits.word = node->column->narrow[lane];
  else
    bits.words = node->column->wide[lane];
  return bits;
}

static void write_lane(const Node *node, int lane, Bits bits) {
  if (bits.width <= 64)
    node->column->narrow[lane] = bits.word;
  else
    node->column->wide[lane] = bits.words;
}

static void add_leaf(Batch *batch, Node *node) {
  Term term = node->term;
  node->pinned = true;
  node->column = arena_reserve(&batch->arena, sizeof(Column));
  if (term->op == TERM_VARIABLE) {
    LIST_PUSH(&batch->arena, batch->variables, node);
    batch->input_width += MIN(term->width, UINT32_MAX - batch->input_width);
    return;
  }
  for (int lane = 0; lane < BATCH_SIZE; lane++)
    write_lane(node, lane, term->value);
  if (term->width > 1)
    LIST_PUSH(&batch->arena, batch->landmarks, (uint64_t)bits_to_int(term->value));
}

static const void *add_node(void *context, Term term) {
  Batch *batch = context;
  Node *node = ARENA_NEW(&batch->arena, Node);
  node->term = term;
  if (term->arity == 0) {
    add_leaf(batch, node);
    return node;
  }
  node->kernel = kernel_for(term, batch->isa);
  node->pinned = term->op == TERM_APPLY;
  for (uint32_t i = 0; i < term->arity; i++) {
    node->args[i] = term_map_get(&batch->node_of_term, term->args[i]);
    node->args[i]->uses_left++;
    node->args[i]->pinned |= node->pinned;
  }
  if (term->op == TERM_APPLY)
    batch->input_width = UINT32_MAX;
  bool divides = term->op >= TERM_UDIV && term->op <= TERM_SREM;
  batch->cost += !node->kernel                      ? REFERENCE_COST
                 : term_operator_is_float(term->op) ? FLOAT_COST
                 : divides                          ? DIVISION_COST
                                                    : 1;
  LIST_PUSH(&batch->arena, batch->steps, node);
  return node;
}

// A column serves again after its last use, which keeps the working set in cache.
static void assign_columns(Batch *batch) {
  LIST(Column *) spare = {0};
  LIST_EACH (step, batch->steps) {
    Node *node = *step;
    node->column =
        spare.count ? spare.items[--spare.count] : arena_reserve(&batch->arena, sizeof(Column));
    for (uint32_t i = 0; i < node->term->arity; i++) {
      Node *argument = node->args[i];
      argument->uses_left--;
      if (!argument->uses_left && !argument->pinned)
        LIST_PUSH(&batch->arena, spare, argument->column);
    }
  }
}

Batch *batch_new(Term root, InstructionSet isa) {
  Arena arena = {0};
  Batch *batch = ARENA_NEW(&arena, Batch);
  batch->arena = arena;
  batch->isa = isa;
  batch->root = term_fold(&batch->arena, &batch->node_of_term, root, add_node, batch);
  assign_columns(batch);
  return batch;
}

void batch_free(Batch *batch) {
  Arena arena = batch->arena;
  arena_free(&batch->wide_values);
  arena_free(&arena);
}

uint64_t batch_cost(const Batch *batch) { return batch->cost + 1; }

uint32_t batch_input_width(const Batch *batch) { return batch->input_width; }

void batch_observe(Batch *batch, ColumnObserver observe, void *context) {
  batch->observe = observe;
  batch->observer_context = context;
}

// Many faults need two inputs to be equal, opposite or next to each other.
static void relate_to_earlier(const Batch *batch, uint32_t index, Random *random) {
  const Node *node = batch->variables.items[index];
  const Variable *variable = node->term->variable;
  if (variable->width < 4 || variable->width > 64 || variable->sampling == SAMPLE_RARE)
    return;
  for (int tries = 0; tries < BATCH_SIZE / 2; tries++) {
    const Node *other = batch->variables.items[random_below(random, index)];
    if (other->term->width != variable->width)
      continue;
    uint64_t noise = random_next(random);
    uint64_t word = other->column->narrow[noise % BATCH_SIZE];
    const uint64_t relatives[] = {word, word, word, word, word + 1, word - 1, -word, ~word};
    node->column->narrow[noise % BATCH_SIZE] = relatives[noise >> 61] & width_mask(variable->width);
  }
}

static uint64_t far_bits(const Variable *variable, int lane) {
  return lane % 4 == 3 ? variable->sample_far : 0;
}

void batch_sample(Batch *batch, Random *random) {
  arena_reset(&batch->wide_values);
  batch->function_seed = random_next(random);
  for (uint32_t i = 0; i < batch->variables.count; i++) {
    const Node *node = batch->variables.items[i];
    const Variable *variable = node->term->variable;
    for (int lane = 0; lane < BATCH_SIZE; lane++)
      if (variable->width <= 64)
        node->column->narrow[lane] =
            sample_word(random, variable, &batch->landmarks) | far_bits(variable, lane);
      else
        write_lane(node, lane,
                   sample_bits(&batch->wide_values, random, variable, &batch->landmarks));
    if (i > 0)
      relate_to_earlier(batch, i, random);
  }
}

void batch_enumerate(Batch *batch, uint64_t first) {
  arena_reset(&batch->wide_values);
  uint32_t position = 0;
  LIST_EACH (node, batch->variables) {
    uint64_t mask = width_mask((*node)->term->width);
    uint64_t *values = (*node)->column->narrow;
    for (uint64_t lane = 0; lane < BATCH_SIZE; lane++)
      values[lane] = (first + lane) >> position & mask;
    position += (*node)->term->width;
  }
}

// An unknown function is a sample seeded by its arguments, so equal arguments give equal values.
static Bits apply_function(Batch *batch, Term term, int lane, const Bits *args) {
  Random random = random_stream(batch->function_seed + (uint64_t)lane, term->variable->index);
  for (uint32_t i = 0; i < term->arity; i++)
    random.state = hash_bytes(bits_words(&args[i]),
                              sizeof(uint64_t) * bits_word_count(args[i].width), random.state);
  Bits value = sample_bits(&batch->wide_values, &random, term->variable, &batch->landmarks);
  if (value.width <= 64)
    value.word |= far_bits(term->variable, lane);
  return value;
}

static void run_lane_by_lane(Batch *batch, const Node *node) {
  Term term = node->term;
  for (int lane = 0; lane < BATCH_SIZE; lane++) {
    Bits args[3];
    for (uint32_t i = 0; i < term->arity; i++)
      args[i] = read_lane(node->args[i], lane);
    write_lane(node, lane,
               term->op == TERM_APPLY ? apply_function(batch, term, lane, args)
                                      : reference_operator(&batch->wide_values, term, args));
  }
}

static const uint64_t *narrow_column(const Node *node) {
  return node ? node->column->narrow : NULL;
}

static void report(const Batch *batch, const Node *node) {
  if (batch->observe && node->term->width <= 64)
    batch->observe(batch->observer_context, node->term, node->column->narrow);
}

void batch_run(Batch *batch) {
  LIST_EACH (node, batch->variables)
    report(batch, *node);
  LIST_EACH (step, batch->steps) {
    const Node *node = *step;
    if (node->kernel)
      node->kernel(node->term, node->column->narrow, narrow_column(node->args[0]),
                   narrow_column(node->args[1]), narrow_column(node->args[2]));
    else
      run_lane_by_lane(batch, node);
    report(batch, node);
  }
}

int batch_first_true(const Batch *batch) {
  const uint64_t *values = batch->root->column->narrow;
  uint64_t any = 0;
  for (int lane = 0; lane < BATCH_SIZE; lane++)
    any |= values[lane];
  for (int lane = 0; any; lane++)
    if (values[lane])
      return lane;
  return -1;
}

Bits batch_result(const Batch *batch, int lane) { return read_lane(batch->root, lane); }

void batch_inputs(const Batch *batch, int lane, Assignment *assignment) {
  LIST_EACH (node, batch->variables)
    assignment_set(assignment, (*node)->term->variable, read_lane(*node, lane));
  LIST_EACH (step, batch->steps) {
    const Node *node = *step;
    if (node->term->op != TERM_APPLY)
      continue;
    Point point = {.function = node->term->variable, .value = read_lane(node, lane)};
    for (uint32_t i = 0; i < node->term->arity; i++)
      point.args[i] = read_lane(node->args[i], lane);
    assignment_add_point(assignment, point);
  }
}
