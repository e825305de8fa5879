// The native half of Natives.java.
#include <jni.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <string.h>

#define J(function, ...) (*env)->function(env __VA_OPT__(,) __VA_ARGS__)
#define NATIVE(result, name, ...) JNIEXPORT result Java_Natives_##name(JNIEnv *env, jclass self __VA_OPT__(,) __VA_ARGS__)
#define DESCRIBE "(ZBCSIJFDLjava/lang/Object;)Ljava/lang/String;"

static JavaVM *vm;
static sem_t released;

static jint twice(JNIEnv *env, jclass self, jint x) { return 2 * x; }

JNIEXPORT jint JNI_OnLoad(JavaVM *loading, void *reserved) {
    JNIEnv *env;
    vm = loading;
    sem_init(&released, 0, 0);
    if ((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8) != JNI_OK) return JNI_ERR;
    J(RegisterNatives, J(FindClass, "Natives"), &(JNINativeMethod){"registered", "(I)I", twice}, 1);
    return JNI_VERSION_1_8;
}

static jobjectArray listOf(JNIEnv *env, int count, jobject *items) {
    jobjectArray array = J(NewObjectArray, count, J(FindClass, "java/lang/Object"), NULL);
    for (int i = 0; i < count; i++) J(SetObjectArrayElement, array, i, items[i]);
    return array;
}

#define LIST(...) listOf(env, sizeof((jobject[]){__VA_ARGS__}) / sizeof(jobject), (jobject[]){__VA_ARGS__})
#define TEXT(...) ({ char text[200]; snprintf(text, sizeof text, __VA_ARGS__); J(NewStringUTF, text); })

static void collect(JNIEnv *env, jclass self) { J(CallStaticVoidMethod, self, J(GetStaticMethodID, self, "collect", "()V")); }

static void run(JNIEnv *env, jobject task) {
    J(CallVoidMethod, task, J(GetMethodID, J(FindClass, "java/lang/Runnable"), "run", "()V"));
}

NATIVE(jdouble, many, jint a, jdouble b, jlong c, jfloat d, jbyte e, jdouble f, jshort g, jdouble h, jchar i, jdouble j, jboolean k,
       jdouble l, jint m, jdouble n, jint o, jdouble p, jint q, jfloat r, jobject s, jdouble t) {
    double all[] = {a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, J(GetStringLength, s), t}, digest = 0;
    for (int at = 0; at < 20; at++) digest = 3 * digest + all[at];
    return digest;
}

NATIVE(jbyte, narrow__I, jint x) { return x; }

NATIVE(jfloat, narrow___3FLjava_lang_String_2, jfloatArray x, jstring unused) {
    jfloat first;
    J(GetFloatArrayRegion, x, 0, 1, &first);
    return first;
}

NATIVE(jint, caf_000e9_1name) { return J(GetVersion); }

NATIVE(void, unregister) { J(UnregisterNatives, self); }

static jobject callWithList(JNIEnv *env, jclass self, jmethodID method, ...) {
    va_list list;
    va_start(list, method);
    jobject result = J(CallStaticObjectMethodV, self, method, list);
    va_end(list);
    return result;
}

NATIVE(jobjectArray, calls, jobject receiver) {
    jclass fields = J(GetObjectClass, receiver), base = J(GetSuperclass, fields);
    jmethodID describe = J(GetStaticMethodID, self, "describe", DESCRIBE), who = J(GetMethodID, base, "who", "()Ljava/lang/String;");
    jvalue values[] = {{.z = 1}, {.b = -1}, {.c = 'c'}, {.s = -4}, {.i = 5}, {.j = -6}, {.f = 7.5f}, {.d = 8.5}, {.l = base}};
    return LIST(J(CallStaticObjectMethod, self, describe, 1, -1, 'c', -4, 5, (jlong)-6, 7.5f, 8.5, base),
                callWithList(env, self, describe, 1, -1, 'c', -4, 5, (jlong)-6, 7.5f, 8.5, base),
                J(CallStaticObjectMethodA, self, describe, values),
                J(CallObjectMethod, receiver, who), J(CallNonvirtualObjectMethod, receiver, base, who),
                J(NewObject, fields, J(GetMethodID, fields, "<init>", "(FLjava/lang/String;)V"), 0.25f, TEXT("made")),
                J(AllocObject, base) ? J(GetModule, J(GetSuperclass, base)) : NULL,
                TEXT("%g %d %d %d", J(CallStaticFloatMethod, self, J(GetStaticMethodID, self, "half", "(F)F"), 5.0f),
                     J(IsAssignableFrom, fields, base), J(IsAssignableFrom, base, fields), J(IsInstanceOf, receiver, base)));
}

NATIVE(void, fields, jobject target) {
    jclass class = J(GetObjectClass, target);
#define BUMP(Type, name, descriptor) { \
        jfieldID id = J(GetFieldID, class, name, descriptor); \
        J(Set##Type##Field, target, id, J(Get##Type##Field, target, id) + 1); }
    BUMP(Boolean, "z", "Z") BUMP(Byte, "b", "B") BUMP(Char, "c", "C") BUMP(Short, "s", "S")
    BUMP(Int, "i", "I") BUMP(Long, "j", "J") BUMP(Float, "f", "F") BUMP(Double, "d", "D")
    J(SetObjectField, target, J(GetFieldID, class, "o", "Ljava/lang/Object;"), TEXT("set"));
    jfieldID shared = J(GetStaticFieldID, class, "shared", "D");
    J(SetStaticDoubleField, class, shared, J(GetStaticDoubleField, class, shared) / 16);
}

NATIVE(jstring, strings, jstring s) {
    char region[16];
    jchar unit;
    const jchar *units = J(GetStringChars, s, NULL);
    const char *bytes = J(GetStringUTFChars, J(NewString, units, J(GetStringLength, s)), NULL);
    J(ReleaseStringChars, s, units);
    J(GetStringRegion, s, 3, 1, &unit);
    J(GetStringUTFRegion, s, 1, 2, region);
    jstring result = TEXT("%s%s%x%d", bytes, region, unit, J(GetStringUTFLength, s));
    J(ReleaseStringUTFChars, s, bytes);
    return result;
}

NATIVE(jobjectArray, arrays, jintArray ints, jdoubleArray doubles) {
    jint *elements = J(GetIntArrayElements, ints, NULL);
    elements[0] = 10;
    J(ReleaseIntArrayElements, ints, elements, JNI_COMMIT);
    elements[1] = 20;
    J(ReleaseIntArrayElements, ints, elements, JNI_ABORT);
    elements = J(GetPrimitiveArrayCritical, ints, NULL);
    jdouble *wide = J(GetPrimitiveArrayCritical, doubles, NULL);
    wide[1] += elements[3]++;
    J(ReleasePrimitiveArrayCritical, doubles, wide, 0);
    J(ReleasePrimitiveArrayCritical, ints, elements, 0);
    jshortArray shorts = J(NewShortArray, J(GetArrayLength, ints));
    J(SetShortArrayRegion, shorts, 1, 2, (jshort[]){-1, 2});
    jobjectArray filled = J(NewObjectArray, 2, J(FindClass, "[S"), shorts);
    return LIST(ints, doubles, filled, J(GetObjectArrayElement, filled, 1), J(NewBooleanArray, 1), J(NewLongArray, 0));
}

NATIVE(jstring, failing, jint how) {
    jint unused;
    switch (how) {
    case 0: J(ThrowNew, J(FindClass, "java/io/IOException"), "from C"); break;
    case 1: J(FindClass, "no/Such"); break;
    case 2: J(GetMethodID, self, "half", "(F)F"); break;
    case 3: J(GetFieldID, self, "absent", "I"); break;
    case 4: J(GetIntArrayRegion, J(NewIntArray, 2), 2, 1, &unused); break;
    case 5: J(NewIntArray, -1); break;
    case 6: J(AllocObject, J(FindClass, "java/lang/Runnable")); break;
    default:
        J(ThrowNew, J(FindClass, "java/lang/IllegalStateException"), NULL);
        jboolean pending = J(ExceptionCheck);
        jthrowable exception = J(ExceptionOccurred);
        J(ExceptionClear);
        collect(env, self);
        if (how == 7) return TEXT("pending %d, then %d", pending, J(ExceptionCheck));
        J(Throw, exception);
    }
    return NULL;
}

NATIVE(jstring, references, jobject kept) {
    J(PushLocalFrame, 4);
    jobject dying = J(NewByteArray, 10), global = J(NewGlobalRef, TEXT("global"));
    jweak dead = J(NewWeakGlobalRef, dying), live = J(NewWeakGlobalRef, kept);
    jobject survivor = J(PopLocalFrame, TEXT("survivor"));
    for (int i = 0; i < 300; i++) J(DeleteLocalRef, J(NewByteArray, 1 << 20)); // more than the heap holds
    collect(env, self);
    jstring result = TEXT("%d %d %d %d, types %d %d %d", J(IsSameObject, dead, NULL), J(IsSameObject, J(NewLocalRef, live), kept),
                          J(GetStringLength, global), J(GetStringLength, survivor),
                          J(GetObjectRefType, kept), J(GetObjectRefType, global), J(GetObjectRefType, live));
    J(DeleteGlobalRef, global);
    J(DeleteWeakGlobalRef, live);
    return result;
}

NATIVE(jobject, buffers, jobject direct, jobject onHeap) {
    static char memory[4];
    memory[0] = *(char *)J(GetDirectBufferAddress, direct);
    memory[1] = J(GetDirectBufferCapacity, direct);
    memory[2] = J(GetDirectBufferCapacity, onHeap);
    memory[3] = J(GetDirectBufferAddress, onHeap) == NULL;
    return J(NewDirectByteBuffer, memory, sizeof memory);
}

NATIVE(jobjectArray, reflect, jobject method, jobject field) {
    return LIST(J(ToReflectedMethod, self, J(FromReflectedMethod, method), JNI_TRUE),
                J(ToReflectedMethod, self, J(GetMethodID, self, "<init>", "()V"), JNI_FALSE),
                J(ToReflectedField, J(FindClass, "Natives$Fields"), J(FromReflectedField, field), JNI_TRUE));
}

NATIVE(jclass, define, jobject loader, jbyteArray bytes) {
    jbyte *data = J(GetByteArrayElements, bytes, NULL);
    jclass class = J(DefineClass, NULL, loader, data, J(GetArrayLength, bytes));
    J(ReleaseByteArrayElements, bytes, data, 0);
    return class;
}

NATIVE(jboolean, locked) {
    jclass thread = J(FindClass, "java/lang/Thread");
    jmethodID holds = J(GetStaticMethodID, thread, "holdsLock", "(Ljava/lang/Object;)Z");
    J(MonitorEnter, self);
    jboolean held = J(CallStaticBooleanMethod, thread, holds, self);
    J(MonitorExit, self);
    return held && !J(CallStaticBooleanMethod, thread, holds, self);
}

NATIVE(jintArray, countOwn, jboolean throwing) {
    jfieldID count = J(GetFieldID, J(GetObjectClass, self), "count", "I");
    jint before = J(GetIntField, self, count);
    jintArray result = J(NewIntArray, 8);
    J(SetIntField, self, count, before + 1);
    if (throwing) J(ThrowNew, J(FindClass, "java/lang/IllegalStateException"), "");
    return result;
}

NATIVE(jintArray, countShared, jobject counter, jboolean throwing) { return Java_Natives_countOwn(env, counter, throwing); }

NATIVE(jint, recurseWidely, jint bytes) {
    volatile char frame[bytes];
    for (int i = bytes - 1; i >= 0; i -= 512) frame[i] = 0;
    return J(CallStaticIntMethod, self, J(GetStaticMethodID, self, "recurseWidely", "(I)I"), bytes) + frame[bytes - 1];
}

static void *runAttached(void *task) {
    JNIEnv *env;
    if ((*vm)->AttachCurrentThread(vm, (void **)&env, NULL) != JNI_OK) return NULL;
    J(CallVoidMethod, task, J(GetMethodID, J(GetObjectClass, task), "run", "()V"));
    J(DeleteGlobalRef, task);
    (*vm)->DetachCurrentThread(vm);
    return NULL;
}

NATIVE(void, onSmallStack, jobject task) {
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 256 << 10);
    pthread_create(&thread, &attributes, runAttached, J(NewGlobalRef, task));
    pthread_join(thread, NULL);
}

static void runIfDetached(void *task) {
    JNIEnv *env;
    if ((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_6) == JNI_EDETACHED) runAttached(task);
}

// The second way is that of C++'s thread_local.
NATIVE(void, atThreadExit, jobject task) {
    extern int __cxa_thread_atexit_impl(void (*)(void *), void *, void *);
    pthread_key_t key;
    pthread_key_create(&key, runIfDetached);
    pthread_setspecific(key, J(NewGlobalRef, task));
    __cxa_thread_atexit_impl(runIfDetached, J(NewGlobalRef, task), &vm);
}

NATIVE(jstring, decode, jbyteArray bytes, jboolean throwing) {
    char text[2000] = {0};
    J(GetByteArrayRegion, bytes, 0, J(GetArrayLength, bytes), (jbyte *)text);
    if (!throwing) return J(NewStringUTF, text);
    J(ThrowNew, J(FindClass, "java/lang/IllegalStateException"), text);
    return NULL;
}

NATIVE(jint, recurse, jint depth) {
    return depth == 0 ? 0 : J(CallStaticIntMethod, self, J(GetStaticMethodID, self, "again", "(I)I"), depth);
}

static void *attached(void *task) {
    JNIEnv *env;
    if ((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_6) != JNI_EDETACHED) return NULL;
    for (int daemon = 0; daemon < 2; daemon++) {
        JavaVMAttachArgs options = {JNI_VERSION_1_6, "from C", NULL};
        (daemon ? (*vm)->AttachCurrentThreadAsDaemon : (*vm)->AttachCurrentThread)(vm, (void **)&env, &options);
        if (J(FindClass, "Natives")) run(env, task);
        JNIEnv *found;
        if ((*vm)->GetEnv(vm, (void **)&found, JNI_VERSION_1_2) != JNI_OK || found != env) return NULL;
        if ((*vm)->GetEnv(vm, (void **)&found, 0x1000a) != JNI_EVERSION) return NULL;
        (*vm)->DetachCurrentThread(vm);
        if ((*vm)->GetEnv(vm, (void **)&found, JNI_VERSION_1_8) != JNI_EDETACHED || found != NULL) return NULL;
    }
    return NULL;
}

NATIVE(void, attach, jobject task) {
    pthread_t thread;
    pthread_create(&thread, NULL, attached, J(NewGlobalRef, task));
    pthread_join(thread, NULL);
}

NATIVE(jboolean, staysOnItsThread, jobject blocking) {
    pthread_t (*volatile current)(void) = pthread_self;
    pthread_t first = current();
    for (int i = 0; i < 200 && pthread_equal(first, current()); i++) run(env, blocking);
    JNIEnv *found;
    return pthread_equal(first, current()) && (*vm)->GetEnv(vm, (void **)&found, JNI_VERSION_1_6) == JNI_OK && found == env;
}

NATIVE(void, blockUntilReleased, jobject entered) {
    run(env, entered);
    while (sem_wait(&released) != 0) continue;
}

NATIVE(void, release) { sem_post(&released); }
