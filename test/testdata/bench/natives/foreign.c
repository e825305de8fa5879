#include <jni.h>
#include <pthread.h>

static JavaVM *machine;
static jfieldID pointer;
static jmethodID twice;
static jbyte block[64];

JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *reserved) {
    JNIEnv *env;
    machine = vm;
    (*vm)->GetEnv(vm, (void **) &env, JNI_VERSION_1_8);
    jclass class = (*env)->FindClass(env, "Foreign");
    pointer = (*env)->GetFieldID(env, class, "pointer", "J");
    twice = (*env)->GetMethodID(env, class, "twice", "(I)I");
    return JNI_VERSION_1_8;
}

static jlong sum(const jint *values, jsize count) {
    jlong total = 0;
    while (count > 0) total += values[--count];
    return total;
}

JNIEXPORT jint Java_Foreign_add(JNIEnv *env, jclass class, jint a, jint b) { return a + b; }

JNIEXPORT jlong Java_Foreign_readPointer(JNIEnv *env, jobject self) { return (*env)->GetLongField(env, self, pointer); }

JNIEXPORT jlong Java_Foreign_callBack(JNIEnv *env, jobject self, jint times) {
    jlong total = 0;
    for (jint i = 0; i < times && !(*env)->ExceptionCheck(env); i++) total += (*env)->CallIntMethod(env, self, twice, i);
    return total;
}

struct job { jobject receiver; jint times; jlong total; };

static void *runAttached(void *argument) {
    struct job *job = argument;
    JNIEnv *env;
    (*machine)->AttachCurrentThread(machine, (void **) &env, NULL);
    job->total = Java_Foreign_callBack(env, job->receiver, job->times);
    (*machine)->DetachCurrentThread(machine);
    return NULL;
}

JNIEXPORT jlong Java_Foreign_callBackFromThread(JNIEnv *env, jobject self, jint times) {
    struct job job = {(*env)->NewGlobalRef(env, self), times};
    pthread_t thread;
    pthread_create(&thread, NULL, runAttached, &job);
    pthread_join(thread, NULL);
    (*env)->DeleteGlobalRef(env, job.receiver);
    return job.total;
}

JNIEXPORT jlong Java_Foreign_readLocked(JNIEnv *env, jobject self) { return Java_Foreign_readPointer(env, self); }

JNIEXPORT jint Java_Foreign_keepGlobally(JNIEnv *env, jclass class, jobject object) {
    jobject global = (*env)->NewGlobalRef(env, object);
    (*env)->DeleteGlobalRef(env, global);
    return global != NULL;
}

JNIEXPORT jlong Java_Foreign_lookUpAndRead(JNIEnv *env, jobject self) {
    JNIEnv *found;
    (*machine)->GetEnv(machine, (void **) &found, JNI_VERSION_1_8);
    jclass class = (*found)->FindClass(found, "Foreign");
    (*env)->GetMethodID(env, class, "twice", "(I)I");
    return (*env)->GetLongField(env, self, (*env)->GetFieldID(env, class, "pointer", "J"));
}

JNIEXPORT jlong Java_Foreign_sumRegion(JNIEnv *env, jclass class, jintArray array) {
    jint values[64];
    (*env)->GetIntArrayRegion(env, array, 0, 64, values);
    return sum(values, 64);
}

JNIEXPORT jlong Java_Foreign_sumElements(JNIEnv *env, jclass class, jintArray array) {
    jint *values = (*env)->GetIntArrayElements(env, array, NULL);
    jlong total = sum(values, (*env)->GetArrayLength(env, array));
    (*env)->ReleaseIntArrayElements(env, array, values, JNI_ABORT);
    return total;
}

JNIEXPORT jlong Java_Foreign_sumCritical(JNIEnv *env, jclass class, jintArray array) {
    jsize length = (*env)->GetArrayLength(env, array);
    jint *values = (*env)->GetPrimitiveArrayCritical(env, array, NULL);
    jlong total = sum(values, length);
    (*env)->ReleasePrimitiveArrayCritical(env, array, values, JNI_ABORT);
    return total;
}

JNIEXPORT jstring Java_Foreign_echo(JNIEnv *env, jclass class, jstring text) {
    const char *bytes = (*env)->GetStringUTFChars(env, text, NULL);
    jstring copy = (*env)->NewStringUTF(env, bytes);
    (*env)->ReleaseStringUTFChars(env, text, bytes);
    return copy;
}

JNIEXPORT jint Java_Foreign_unitAt(JNIEnv *env, jclass class, jstring text, jint index) {
    jchar unit;
    (*env)->GetStringRegion(env, text, index, 1, &unit);
    return unit;
}

JNIEXPORT jbyteArray Java_Foreign_newBytes(JNIEnv *env, jclass class, jint length) {
    jbyteArray array = (*env)->NewByteArray(env, length);
    (*env)->SetByteArrayRegion(env, array, 0, length, block);
    return array;
}

JNIEXPORT jobject Java_Foreign_wrap(JNIEnv *env, jclass class) { return (*env)->NewDirectByteBuffer(env, block, sizeof block); }
