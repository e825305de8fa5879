;; Persistent collections, protocols, macros, eval, transactions and agents.
(require '[clojure.string :as str] '[clojure.pprint :refer [pprint]] '[clojure.spec.alpha :as s])

(defprotocol Shape (area [shape]))
(defrecord Circle [r] Shape (area [_] (* Math/PI r r)))
(defrecord Square [side] Shape (area [_] (* side side)))
(prn (transduce (map #(area (if (odd? %) (->Circle %) (->Square %)))) + (range 500000)))

(defn collatz [n] (loop [n n steps 0] (cond (= n 1) steps (even? n) (recur (quot n 2) (inc steps)) :else (recur (inc (* 3 n)) (inc steps)))))
(pprint (->> (range 1 100000) (map collatz) frequencies (sort-by (juxt (comp - val) key)) (take 12)))
(prn (count (reduce #(update %1 (str/reverse (str (mod (* %2 %2) 50021))) (fnil conj []) %2) {} (range 300000))))
(prn (reduce + (for [i (range 500)] ((eval `(fn [x#] (* x# ~i))) 1/3))))
(prn (s/valid? (s/coll-of (s/or :number int? :word string?)) [1 "two" 3]))

(let [accounts (vec (repeatedly 10 #(ref 100))) moves (agent 0)]
  (run! deref (mapv (fn [worker] (future (dotimes [i 5000]
                                           (dosync (alter (accounts (mod i 10)) dec)
                                                   (alter (accounts (mod (* i worker) 10)) inc)
                                                   (send moves inc)))))
                    (range 4)))
  (await moves)
  (prn (map deref accounts) @moves))
(shutdown-agents)
(prn :done)
