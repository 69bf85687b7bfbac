/** Characters in one script, Makefile, Taskfile or justfile. */
export const maxScriptLength = 500_000;
/** Commands and expansions that one job, wrapper or provisioner may take. */
export const maxShellSteps = 200_000;
/** Scripts, functions, targets and compound commands within one another. */
export const maxShellDepth = 100;
/** Rounds of one loop, and words that one pattern or range gives. */
export const maxRounds = 500;
/** Labels the unknown word that stands for more words than that. */
export const longList = 'a long list';
/** Characters in one value. */
export const maxValueLength = 100_000;
/** Ways through a script that are followed apart. Beyond that, values that differ become unknown. */
export const maxWays = 16;
/** Targets, tasks or recipes of one file that may run Terraform. */
export const maxEntries = 300;
/** Steps for all of those together. */
export const maxStepsOfWrapper = 2 * maxShellSteps;
