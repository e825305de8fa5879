#include <jni.h>

JNIEXPORT jint JNICALL Java_Effects_twice(JNIEnv *env, jclass type, jint number) { return 2 * number; }
