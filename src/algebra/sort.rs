//! One stable sort for every list that is sorted once. The standard one is compiled anew for each key, at several
//! kilobytes of the web page's download each time.

pub(crate) fn by_key<T>(items: &mut Vec<T>, key: impl Fn(&T) -> u64) {
    let order = order_of(items.iter().map(|item| u128::from(key(item)) << 64).collect());
    let mut unsorted: Vec<_> = items.drain(..).map(Some).collect();
    items.extend(order.into_iter().filter_map(|at| unsorted[at as usize].take()));
}

/// Each key's low half becomes its place, which settles ties.
fn order_of(mut keys: Vec<u128>) -> Vec<u128> {
    for (at, key) in keys.iter_mut().enumerate() {
        *key |= at as u128;
    }
    keys.sort_unstable();
    keys
}

#[test]
fn it_agrees_with_the_standard_stable_sort() {
    let mut ours: Vec<_> = crate::random::Random::new(1).bytes(500, 9).into_iter().enumerate().collect();
    let mut standard = ours.clone();
    by_key(&mut ours, |item| !u64::from(item.1));
    standard.sort_by_key(|item| !item.1);
    assert_eq!(ours, standard);
}
