/* Prints docs/arguments.md from the parameter table. */
#include "base/params.h"

#include <stdio.h>

static const char *const headings[] = {
    [MDL_GROUP_MAIN] = "Main",     [MDL_GROUP_SHAPES] = "Shapes",
    [MDL_GROUP_LAYERS] = "Layers", [MDL_GROUP_FILES] = "Paths and files",
    [MDL_GROUP_SOLVER] = "Solver", [MDL_GROUP_RELAXATION] = "The relaxation method",
};

static void print_label(const char *label)
{
    for (; *label; label++)
        if (*label != '_')
            putchar(*label);
}

static void print_values(const MdlParam *param)
{
    switch (param->type) {
    case MDL_PARAM_CHOICE:
        printf("`%s`", param->choices[(int)param->initial].name);
        break;
    case MDL_PARAM_DOUBLE:
    case MDL_PARAM_INT:
        printf("%.10g (%.10g to %.10g)", param->initial, param->minimum, param->maximum);
        break;
    case MDL_PARAM_BOOLEAN:
        printf(param->initial != 0 ? "true" : "false");
        break;
    case MDL_PARAM_TEXT:
        printf("empty");
        break;
    case MDL_PARAM_FILE:
        printf("none");
        break;
    }
}

static void print_modes(unsigned wanted)
{
    const MdlChoice *modes = mdl_param_find("mode")->choices;
    const char *lead = " Only in the modes:";
    for (int mode = 0; wanted && modes[mode].name; mode++)
        if (wanted >> mode & 1) {
            printf("%s `%s`", lead, modes[mode].name);
            lead = ",";
        }
    if (wanted)
        putchar('.');
}

static void print_row(const MdlParam *param)
{
    printf("| `%s` | ", param->name);
    print_label(param->label);
    printf(" | ");
    print_values(param);
    printf(" | %s.", param->help);
    print_modes(param->modes);
    for (const MdlChoice *choice = param->choices; choice && choice->name; choice++)
        printf("<br>`%s`: %s.", choice->name, choice->help);
    puts(" |");
}

int main(void)
{
    puts("# Arguments\n\n"
         "The settings of `plug-in-mdl-partition`. [Scripting](scripting.md) has the arguments "
         "that are GIMP\nobjects, and the return values. `make docs` writes this page from "
         "`plugin/base/param-table.c`.");
    for (size_t group = 0; group < G_N_ELEMENTS(headings); group++) {
        printf("\n## %s\n\n| Argument | In the dialog | Default (range) | Meaning |\n"
               "| --- | --- | --- | --- |\n",
               headings[group]);
        for (const MdlParam *param = mdl_param_table; param->name; param++)
            if (param->group == group)
                print_row(param);
    }
    return 0;
}
