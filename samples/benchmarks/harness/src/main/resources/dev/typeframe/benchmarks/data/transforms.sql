-- filter-project
SELECT id, price * quantity FROM orders WHERE price > 100;

-- filter-project-streaming
SELECT id, price * quantity FROM orders WHERE price > 100;

-- grouped-sum
SELECT customer, SUM(price) FROM orders GROUP BY customer;

-- grouped-sum-streaming
SELECT customer, SUM(price) FROM orders GROUP BY customer;

-- many-groups
SELECT customer, SUM(price) FROM orders_of_a_million_customers GROUP BY customer;

-- many-groups-streaming
SELECT customer, SUM(price) FROM orders_of_a_million_customers GROUP BY customer;

-- lambda
SELECT customer, SUM(charge(price, quantity, note)) FROM orders WHERE price > 100 GROUP BY customer;

-- lambda-streaming
SELECT customer, SUM(charge(price, quantity, note)) FROM orders WHERE price > 100 GROUP BY customer;
