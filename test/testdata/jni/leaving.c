// The native half of Leaving.java.
#include <jni.h>
#include <stdio.h>

#define J(function, ...) (*env)->function(env __VA_OPT__(,) __VA_ARGS__)

static JavaVM *unloading;
static jstring key;

JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *reserved) {
    JNIEnv *env;
    (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8);
    key = J(NewGlobalRef, J(NewStringUTF, "closed"));
    return JNI_VERSION_1_8;
}

JNIEXPORT void JNI_OnUnload(JavaVM *vm, void *reserved) { unloading = vm; }

// As a C++ object that holds a global reference would.
__attribute__((destructor)) static void destroy(void) {
    JNIEnv *env;
    if (unloading == NULL || (*unloading)->GetEnv(unloading, (void **)&env, JNI_VERSION_1_8) != JNI_OK || J(ExceptionCheck)) return;
    jclass system = J(FindClass, "java/lang/System");
    J(CallStaticVoidMethod, system, J(GetStaticMethodID, system, "gc", "()V"));
    J(CallStaticObjectMethod, system, J(GetStaticMethodID, system, "setProperty", "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;"), key, key);
    J(DeleteGlobalRef, key);
}

// Both streams get the same line, since C does not say which is flushed first.
JNIEXPORT void Java_Leaving_print(JNIEnv *env, jclass self) {
    fputs("left in a buffer\n", fopen("/dev/stdout", "a"));
    printf("left in a buffer\n");
}
