import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*
import kotlinx.coroutines.sync.*

// Channels, flows, a mutex, time-outs and cancellation, on the default pool of threads.
fun main() = runBlocking(Dispatchers.Default) {
    val numbers = Channel<Int>(64)
    launch {
        repeat(500_000) { numbers.send(it) }
        numbers.close()
    }
    println(List(4) { async { numbers.receiveAsFlow().fold(0L) { sum, n -> sum + n } } }.awaitAll().sum())

    val mutex = Mutex()
    var count = 0
    List(50_000) { launch { delay(it % 10L); mutex.withLock { count++ } } }.joinAll()
    println(count)

    println((1..300_000).asFlow().map { it * 3 }.buffer().filter { it % 2 == 0 }.flowOn(Dispatchers.IO).count())
    println(withTimeoutOrNull(20) { awaitCancellation() })
    println(runCatching { coroutineScope { launch { awaitCancellation() }; error("a child failed") } }.exceptionOrNull())
    println("done")
}
