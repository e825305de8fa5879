#include <jni.h>

JNIEXPORT jint JNICALL Java_Hello_answer(JNIEnv *env, jclass class) { return 42; }
