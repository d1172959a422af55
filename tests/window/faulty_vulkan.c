// Stands between the game and the real Vulkan loader, which is named by REAL_LOADER, and fails calls on request.
//
// A file in the folder $VULKAN_FAULTS that is named after a function holds two numbers: the result to return, and how
// many times. It is removed when they are used up.

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int fault_for(const char *function) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("VULKAN_FAULTS"), function);
    FILE *file = fopen(path, "r");
    if (!file) return 0;
    int result = 0, times = 0, is_whole = fscanf(file, "%d %d", &result, &times) == 2;
    fclose(file);
    if (!is_whole) return 0;
    if (times > 1 && (file = fopen(path, "w"))) {
        fprintf(file, "%d %d", result, times - 1);
        fclose(file);
    } else {
        remove(path);
    }
    return result;
}

// On a 64-bit system, each of these functions takes at most six arguments of a word each.
typedef int (*Call)(void *, void *, void *, void *, void *, void *);
typedef void *(*Lookup)(void *owner, const char *name);

#define FALLIBLE(name)                                                               \
    static Call real_##name;                                                         \
    static int faulty_##name(void *a, void *b, void *c, void *d, void *e, void *f) { \
        int fault = fault_for(#name);                                                \
        return fault ? fault : real_##name(a, b, c, d, e, f);                        \
    }

FALLIBLE(vkCreateSwapchainKHR)
FALLIBLE(vkAcquireNextImageKHR)
FALLIBLE(vkQueueSubmit)
FALLIBLE(vkQueuePresentKHR)

#define REPLACE(function)               \
    if (strcmp(name, #function) == 0) { \
        real_##function = found;        \
        return faulty_##function;       \
    }

static Lookup real_vkGetDeviceProcAddr;

static void *faulty_vkGetDeviceProcAddr(void *device, const char *name) {
    void *found = real_vkGetDeviceProcAddr(device, name);
    REPLACE(vkCreateSwapchainKHR)
    REPLACE(vkAcquireNextImageKHR)
    REPLACE(vkQueueSubmit)
    REPLACE(vkQueuePresentKHR)
    return found;
}

void *vkGetInstanceProcAddr(void *instance, const char *name) {
    Lookup real = dlsym(dlopen(REAL_LOADER, RTLD_NOW), "vkGetInstanceProcAddr");
    void *found = real(instance, name);
    REPLACE(vkGetDeviceProcAddr)
    return found;
}
