// The native half of Racing.java.
#include <jni.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <string.h>

#define J(function, ...) (*env)->function(env __VA_OPT__(,) __VA_ARGS__)
#define NATIVE(result, name, ...) JNIEXPORT result Java_Racing_##name(JNIEnv *env, jclass self __VA_OPT__(,) __VA_ARGS__)

static JavaVM *vm;
static jclass racing, cell;
static jfieldID tiny, narrow, wide, single, precise, text, next, flag, total;
static jmethodID again;
static sem_t entered, released;

JNIEXPORT jint JNI_OnLoad(JavaVM *loading, void *reserved) {
    JNIEnv *env;
    vm = loading;
    (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8);
    racing = J(NewGlobalRef, J(FindClass, "Racing"));
    cell = J(NewGlobalRef, J(FindClass, "Racing$Cell"));
    tiny = J(GetFieldID, cell, "tiny", "B");
    narrow = J(GetFieldID, cell, "narrow", "I");
    wide = J(GetFieldID, cell, "wide", "J");
    single = J(GetFieldID, cell, "single", "F");
    precise = J(GetFieldID, cell, "precise", "D");
    text = J(GetFieldID, cell, "text", "Ljava/lang/String;");
    next = J(GetFieldID, cell, "next", "LRacing$Cell;");
    flag = J(GetFieldID, cell, "flag", "I");
    total = J(GetStaticFieldID, racing, "total", "J");
    again = J(GetStaticMethodID, racing, "again", "(I)I");
    sem_init(&entered, 0, 0);
    sem_init(&released, 0, 0);
    return JNI_VERSION_1_8;
}

// Counts in every field of a cell, and returns how many did not hold the last count.
NATIVE(jint, count, jobject target, jint from, jint times) {
    jint wrong = 0;
    for (jint i = from; i < from + times; i++) {
        char digits[16];
        wrong += J(GetByteField, target, tiny) != (jbyte)i || J(GetIntField, target, narrow) != i || J(GetLongField, target, wide) != (jlong)i << 30;
        wrong += J(GetFloatField, target, single) != i || J(GetDoubleField, target, precise) != -i;
        jstring last = J(GetObjectField, target, text);
        const char *bytes = J(GetStringUTFChars, last, NULL);
        sprintf(digits, "%d", i);
        wrong += strcmp(bytes, digits) != 0 || J(GetStringLength, last) != strlen(digits);
        J(ReleaseStringUTFChars, last, bytes);
        J(DeleteLocalRef, last);
        J(SetByteField, target, tiny, i + 1);
        J(SetIntField, target, narrow, i + 1);
        J(SetLongField, target, wide, (jlong)(i + 1) << 30);
        J(SetFloatField, target, single, i + 1);
        J(SetDoubleField, target, precise, -(i + 1));
        sprintf(digits, "%d", i + 1);
        J(PushLocalFrame, 1);
        J(SetObjectField, target, text, J(NewStringUTF, digits));
        J(PopLocalFrame, NULL);
    }
    return wrong;
}

// Adds one to each element in three ways, and returns a copy.
NATIVE(jintArray, bump, jintArray array) {
    jint values[64], length = J(GetArrayLength, array), *elements;
    J(GetIntArrayRegion, array, 0, length, values);
    for (int i = 0; i < length; i++) values[i]++;
    J(SetIntArrayRegion, array, 0, length, values);
    elements = J(GetIntArrayElements, array, NULL);
    for (int i = 0; i < length; i++) elements[i]++;
    J(ReleaseIntArrayElements, array, elements, 0);
    elements = J(GetPrimitiveArrayCritical, array, NULL);
    for (int i = 0; i < length; i++) values[i] = ++elements[i];
    J(ReleasePrimitiveArrayCritical, array, elements, 0);
    jintArray copy = J(NewIntArray, length);
    J(SetIntArrayRegion, copy, 0, length, values);
    return copy;
}

// Keeps a local reference to each cell of a list, and then reads through them all.
NATIVE(jlong, walk, jobject first, jobjectArray seen) {
    jobject cells[100];
    jlong sum = 0;
    int count = 0;
    J(EnsureLocalCapacity, 300);
    for (jobject at = first; at != NULL; at = J(GetObjectField, at, next)) J(SetObjectArrayElement, seen, count, cells[count] = at), count++;
    while (count-- > 0) {
        if (J(IsSameObject, cells[count], J(GetObjectArrayElement, seen, count)) && J(IsInstanceOf, cells[count], J(GetObjectClass, first)))
            sum += J(GetIntField, cells[count], narrow);
    }
    return sum;
}

NATIVE(jdouble, mixed, jobject a, jfloat b, jbyte c, jobject none, jdouble d, jshort e, jchar f, jlong g, jboolean h, jobject i) {
    return J(GetIntField, a, narrow) + b + c + (none == NULL) + d + e + f + g + h + J(GetIntField, i, narrow);
}

// Leaves the upper bits of its result set.
NATIVE(jint, lowByte, jint x) { return x; }

// Fails in some way, and either lets the exception go or clears it.
NATIVE(jobject, fail, jint how, jboolean clearing, jintArray ints, jobjectArray strings, jstring s) {
    jint values[4];
    jchar units[4];
    char bytes[16];
    switch (how) {
    case 0: J(GetIntArrayRegion, ints, -1, 1, values); break;
    case 1: J(SetIntArrayRegion, ints, 1, 0x7fffffff, values); break;
    case 2: J(GetIntArrayRegion, ints, 0, -1, values); break;
    case 3: J(GetObjectArrayElement, strings, 2); break;
    case 4: J(SetObjectArrayElement, strings, -1, s); break;
    case 5: J(SetObjectArrayElement, strings, 0, ints); break;
    case 6: J(GetStringRegion, s, 2, 2, units); break;
    case 7: J(GetStringUTFRegion, s, 1, 0x7fffffff, bytes); break;
    case 8: J(NewLongArray, -1); break;
    default: J(GetIntArrayRegion, ints, J(GetArrayLength, ints), 0, values);
    }
    if (!clearing || !J(ExceptionCheck)) return NULL;
    jthrowable exception = J(ExceptionOccurred);
    J(DeleteLocalRef, ints);
    if (J(ExceptionCheck)) J(ExceptionClear);
    return exception;
}

NATIVE(void, addLocked, jint amount) { J(SetStaticLongField, racing, total, J(GetStaticLongField, racing, total) + amount); }

NATIVE(jint, nest, jint depth) { return depth == 0 ? 0 : J(CallStaticIntMethod, racing, again, depth); }

// One half of Dekker's algorithm.
NATIVE(jint, raiseAndLook, jobject own, jobject other) {
    J(SetIntField, own, flag, 1);
    return J(GetIntField, other, flag);
}

// Stays in C until it is let go: blocked, spinning, reading a field, or calling other JNI functions.
NATIVE(jint, stay, jint how, jobject target) {
    if (how == 0) return 0;
    sem_post(&entered);
    if (how == 1) while (sem_wait(&released) != 0) continue;
    if (how == 2) while (sem_trywait(&released) != 0) continue;
    if (how == 3) while (J(GetIntField, target, flag) == 0) continue;
    if (how == 4) while (J(GetByteField, target, tiny) == 0 && !J(ExceptionCheck)) continue;
    return J(GetIntField, target, narrow);
}

NATIVE(void, awaitStay) { while (sem_wait(&entered) != 0) continue; }

NATIVE(void, release) { sem_post(&released); }

static void *countAttached(void *target) {
    JNIEnv *env;
    (*vm)->AttachCurrentThread(vm, (void **)&env, NULL);
    long wrong = Java_Racing_count(env, NULL, target, 0, 5000);
    (*vm)->DetachCurrentThread(vm);
    return (void *)wrong;
}

NATIVE(jint, countOnThreadOfC, jobject target) {
    pthread_t thread;
    void *wrong;
    pthread_create(&thread, NULL, countAttached, J(NewGlobalRef, target));
    pthread_join(thread, &wrong);
    return (long)wrong;
}

static pthread_key_t detacher;

static void detach(void *unused) { (*vm)->DetachCurrentThread(vm); }

static void *visit(void *late) {
    JNIEnv *env;
    (*vm)->AttachCurrentThread(vm, (void **)&env, NULL);
    long depth = J(CallStaticIntMethod, racing, again, 3);
    if (late) pthread_setspecific(detacher, late);
    else detach(NULL);
    return (void *)depth;
}

// Every other thread detaches only as it ends.
NATIVE(jint, visitFromThreads, jint count) {
    jint sum = 0;
    pthread_key_create(&detacher, detach);
    for (long i = 0; i < count; i++) {
        pthread_t thread;
        void *depth;
        pthread_create(&thread, NULL, visit, (void *)(i % 2));
        pthread_join(thread, &depth);
        sum += (long)depth;
    }
    return sum;
}

static jint one(JNIEnv *env, jclass self) { return 1; }
static jint two(JNIEnv *env, jclass self) { return 2; }

NATIVE(void, bind, jclass class, jint which) {
    if (which == 0) J(UnregisterNatives, class);
    else J(RegisterNatives, class, &(JNINativeMethod){"which", "()I", which == 1 ? one : two}, 1);
}
